#pragma once

#include "game/render/camera.hpp"
#include "game/ui/game_status.hpp"
#include "game/ui/ui.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

// What frames a duel while it is fought. Precondition of each: it is one.

/// The widths that the scoreboard can do with.
Range duel_scoreboard_widths();
/// Each tank's health, and the wind.
void draw_duel_scoreboard(const Simulation& simulation, const Match& match, const Area& area);
/// In the caption: whose turn it is, any danger, and news of the pool.
void draw_duel_caption(const Simulation& simulation, const GameStatus& status);

/// Under each tank, its name and health.
void draw_tank_labels(const Simulation& simulation, const Match& match, const Camera& camera,
                      float alpha);

float driving_bar_width();
/// The buttons that drive, the fuel and the aim.
void draw_driving_bar(const Simulation& simulation, bool can_act, const Area& area, Ui& ui);

}  // namespace salvo
