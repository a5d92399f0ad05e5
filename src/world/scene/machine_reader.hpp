#pragma once

#include <optional>
#include <span>
#include <vector>

#include "world/scene/toml_table.hpp"

namespace salvo {

std::vector<SwitchDef> read_switches(const TomlValue& top);
/// Precondition: the scene has its bodies and switches.
std::vector<JointDef> read_joints(const TomlValue& top, const Scene& scene);
/// The switch that a table names, if any.
std::optional<std::size_t> read_switch_name(const TomlValue& table, const Scene& scene);
/// The number of a dynamic body.
std::size_t read_carrier(const TomlValue& value, std::span<const BodyDef> bodies);

}  // namespace salvo
