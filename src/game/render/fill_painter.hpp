#pragma once

#include "game/render/camera.hpp"
#include "game/render/canvas.hpp"
#include "world/scene/scene.hpp"

namespace salvo {

/// Cuts an area or an outline into columns one window unit wide, and calls `visit(top_left,
/// bottom_right)` for those in view.
void for_each_column_of(const Region& region, const Camera& camera,
                        CallbackRef<void(b2Vec2, b2Vec2)> visit);

/// Where a scene's fills will be, with no simulation.
void paint_built_fills(Canvas& canvas, const Camera& camera, const Scene& scene);

}  // namespace salvo
