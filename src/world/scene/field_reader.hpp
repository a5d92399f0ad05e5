#pragma once

#include <salvo/flight/forces.hpp>

#include "world/scene/toml_table.hpp"

namespace salvo {

/// A scene's `[[well]]` and `[[wind_zone]]` tables.
Fields read_fields(const TomlValue& top);

}  // namespace salvo
