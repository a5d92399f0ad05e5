#pragma once

#include "game/ui/ui.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

void draw_pool_slider(const BodyPool& pool, float width, Ui& ui);
/// The size as a field, what an empty pool does, the strategy and the flight.
void draw_pool_controls(const Simulation& simulation, Ui& ui);

}  // namespace salvo
