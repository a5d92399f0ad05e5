#pragma once

#include <span>
#include <vector>

#include "world/scene/shape.hpp"

namespace salvo {

/// The fewest of a path's points that keep within `tolerance_m` of it, and at most `most`.
std::vector<b2Vec2> simplified(std::span<const b2Vec2> path, float tolerance_m, std::size_t most);

/// The outline that a hand meant by `path`: closed, without wobbles, and where it crosses itself,
/// as it does on overshooting its start, only the larger part.
std::vector<b2Vec2> outline_of(std::span<const b2Vec2> path, float tolerance_m);

}  // namespace salvo
