#pragma once

#include <span>
#include <vector>

#include "world/scene/shape.hpp"

namespace salvo {

/// Cuts an outline that does not cross itself into polygons that Box2D can use. Slivers of under a
/// centimetre are left out.
std::vector<Polygon> convex_pieces(std::span<const b2Vec2> outline);

}  // namespace salvo
