#pragma once

#include "world/scene/toml_table.hpp"

namespace salvo {

/// It takes the scene's top table.
std::vector<BodyDef> read_bodies(const TomlValue& top, const b2AABB& bounds,
                                 const Materials& materials);

}  // namespace salvo
