#pragma once

#include "game/ui/ui.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// The pool's size and its overflow policy.
void draw_pool_controls(const Simulation& simulation, Ui& ui);
/// Its strategy, and the flight mode.
void draw_further_pool_controls(const Simulation& simulation, Ui& ui);

}  // namespace salvo
