#pragma once

#include "sim/simulation.hpp"
#include "ui/game_status.hpp"

namespace salvo {

/// The text over the world: the scene's name, the state of time, and the hint of the controls.
/// It takes no input. `free_width` is the width that the overlay leaves.
void draw_hud(const Simulation& simulation, const GameStatus& status, float free_width);

}  // namespace salvo
