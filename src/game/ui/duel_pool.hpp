#pragma once

#include <optional>

#include "game/ui/game_status.hpp"
#include "game/ui/widgets.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

// The pool that a duel's players share, as they are shown it. Precondition of each: it is a duel.

/// In the overlay: each body, oldest first, in the colour of the player whose shot has it.
void draw_pool_owners(const Simulation& simulation, const Area& area);

/// While a player here aims, what the chosen weapon would do to the pool, and after that what it
/// has done. Nothing if it takes nobody's body and lacks none.
std::optional<Label> pool_news(const Simulation& simulation, const Match& match);

/// If a charge is about to go off near the tank whose turn it is: that, and what could be done.
std::optional<Label> charge_warning(const Simulation& simulation);

}  // namespace salvo
