#pragma once

#include "game/ui/widgets.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

// What frames a level while it is played. Precondition of each: the scene is one.

float scoreboard_width(const LevelState& level);
/// The sentries, the cannon's health, the clock and the score.
void draw_scoreboard(const Simulation& simulation, const Area& area);

/// The three goals, each with its star: full if it is met, and struck out if it is missed.
/// Where there is little room, `only_timed` leaves just the clock of one.
void draw_goals(const Simulation& simulation, bool only_timed = false);

}  // namespace salvo
