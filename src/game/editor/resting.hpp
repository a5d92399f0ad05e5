#pragma once

#include "game/editor/selection.hpp"

namespace salvo {

/// Whether two bodies overlap, or touch, once the first has been moved by `shift`.
bool overlap(const BodyDef& body, b2Vec2 shift, const BodyDef& other);

/// Moves some things up or down by at most `reach_m`, if that stands them on a surface. A body that
/// they are sunk into more deeply than that is taken to overlap them on purpose.
void rest_on_surface(Scene& scene, const Selection& selection, float reach_m);

/// The height of the surface that is within `reach_m` above or below a point, if there is one.
std::optional<float> surface_near(const Scene& scene, b2Vec2 point, float reach_m);

}  // namespace salvo
