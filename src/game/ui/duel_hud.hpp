#pragma once

#include "game/render/camera.hpp"
#include "game/ui/game_status.hpp"
#include "game/ui/ui.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

// What frames a duel while it is fought. Precondition of each: it is one.

/// At UI scale 1.
inline constexpr float duel_scoreboard_width = 440;

/// Health, the wind, whose turn it is and news of the pool. `top` is the middle of its upper edge.
/// Gives the y of its lower edge.
float draw_duel_scoreboard(const Simulation& simulation, const GameStatus& status, ImVec2 top);

/// Under each tank, its name and health.
void draw_tank_labels(const Simulation& simulation, const Match& match, const Camera& camera,
                      float alpha);

/// Along the bottom, up to `right`: the keys that drive, the fuel, the aim, and hints. Gives the y
/// of its upper edge.
float draw_driving_bar(const Simulation& simulation, bool can_act, float right, Ui& ui);

}  // namespace salvo
