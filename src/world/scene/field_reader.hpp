#pragma once

#include "flight/fields.hpp"
#include "world/scene/toml_table.hpp"

namespace salvo {

/// A scene's `[[well]]` and `[[wind_zone]]` tables.
Fields read_fields(const TomlValue& top);

}  // namespace salvo
