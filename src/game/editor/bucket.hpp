#pragma once

#include <optional>

#include "world/scene/scene.hpp"

namespace salvo {

/// The outline of the pool that liquid would make if it were poured at a point, until it stood as
/// high as that or reached a brim. Nothing if it would all run away.
std::optional<Region> hollow_at(b2Vec2 point, const Scene& scene);

}  // namespace salvo
