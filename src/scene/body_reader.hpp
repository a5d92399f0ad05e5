#pragma once

#include "scene/toml_table.hpp"

namespace salvo {

/// Each takes the scene's top table.
std::vector<BodyDef> read_bodies(const TomlValue& top);
std::vector<JointDef> read_joints(const TomlValue& top, const std::vector<BodyDef>& bodies);

}  // namespace salvo
