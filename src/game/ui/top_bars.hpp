#pragma once

#include <optional>

#include "game/ui/game_status.hpp"
#include "game/ui/ui.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// The places, a level's or a duel's scoreboard, and the pool, at the top of the dock. `here` is
/// the place that is lit. Gives where the picture of the pool is, if it shows.
std::optional<Area> draw_top_bars(const Simulation& simulation, const GameStatus& status,
                                  std::optional<Place> here, Ui& ui);

}  // namespace salvo
