#pragma once

#include "render/camera.hpp"
#include "render/canvas.hpp"
#include "sim/simulation.hpp"

namespace salvo {

/// Ropes, and the masts of motors, which go behind the bodies.
void paint_rigging(Canvas& canvas, const Camera& camera, const Simulation& simulation, float alpha);
/// Hinge pins and rope eyes, which go in front.
void paint_pins(Canvas& canvas, const Camera& camera, const Simulation& simulation, float alpha);

}  // namespace salvo
