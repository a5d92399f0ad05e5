#pragma once

#include <salvo/flight/projectiles.hpp>

#include "game/render/camera.hpp"
#include "game/render/canvas.hpp"
#include "game/render/scenery.hpp"

namespace salvo {

/// Covers the whole screen: sky, stars, a low sun, and ridges that slide by as the camera pans.
/// `stage` is the region where the action is; the horizon lies along its ground.
void paint_backdrop(Canvas& canvas, const Camera& camera, const Scenery& scenery,
                    const b2AABB& stage, float night = 0);

/// In place of that, for a scene with no up and down: stars all round.
void paint_space(Canvas& canvas, const Camera& camera);

/// From 0 to 1. The sun sets on a large crowd, whose faint dots would be lost against a bright sky.
/// Grains do not count, since they are drawn solid.
float night_for(const Projectiles& shots);

}  // namespace salvo
