#pragma once

#include "sim/simulation.hpp"
#include "ui/game_status.hpp"
#include "ui/requests.hpp"

namespace salvo {

/// While a level is played: targets, score, the clock and the magazine, along the top.
void draw_scoreboard(const Simulation& simulation, float free_width);

/// Once it is won or lost.
void draw_result(const LevelState& level, const GameStatus& status, float free_width,
                 Requests& requests);

}  // namespace salvo
