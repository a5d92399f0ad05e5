#pragma once

#include "game/render/camera.hpp"
#include "game/render/canvas.hpp"
#include "world/scene/scene.hpp"

namespace salvo {

/// Where a scene's fills will be, with no simulation.
void paint_built_fills(Canvas& canvas, const Camera& camera, const Scene& scene);

}  // namespace salvo
