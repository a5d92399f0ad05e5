#pragma once

#include "game/render/camera.hpp"
#include "game/render/canvas.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// Ropes, springs, rails and masts go behind the bodies. Pins, eyes and switches go in front.
enum class Depth : std::uint8_t { behind, in_front };

void paint_machines(Canvas& canvas, const Camera& camera, const Simulation& simulation, float alpha,
                    Depth depth);
/// As they were built, with no simulation. Precondition: no body has a grid.
void paint_machines(Canvas& canvas, const Camera& camera, const Scene& scene, Depth depth);

}  // namespace salvo
