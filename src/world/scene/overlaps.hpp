#pragma once

#include <optional>
#include <span>

#include "world/scene/scene.hpp"

namespace salvo {

/// Counts the pairs of bodies that Box2D's broad-phase would find, without listing them. If there
/// are more than `max_pairs`, it gives the table of a body that is in the crowd.
std::optional<std::size_t> body_past_overlap_limit(std::span<const BodyDef> bodies,
                                                   std::size_t max_pairs);

}  // namespace salvo
