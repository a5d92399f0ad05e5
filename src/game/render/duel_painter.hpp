#pragma once

#include "game/render/camera.hpp"
#include "game/render/canvas.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

// Precondition of each: the simulation is a duel.

/// `recoil` is 0 to 1, and is that of the tank whose turn it is.
void paint_tanks(Canvas& canvas, const Camera& camera, const Simulation& simulation, float recoil,
                 float alpha);

/// Each in its owner's colour, with how far it reaches.
void paint_traps(Canvas& canvas, const Camera& camera, const Simulation& simulation, float alpha);

/// For the player who is aiming: where the last round was aimed and where it came down, the traps
/// that the next would recycle, and where the flood will be.
void paint_aiming_marks(Canvas& canvas, const Camera& camera, const Simulation& simulation);

}  // namespace salvo
