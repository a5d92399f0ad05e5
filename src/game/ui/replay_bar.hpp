#pragma once

#include "game/ui/game_status.hpp"
#include "game/ui/timeline_bar.hpp"
#include "game/ui/ui.hpp"
#include "world/replay/player.hpp"

namespace salvo {

/// How much more of the window's height it takes than the hints that it replaces, at UI scale 1.
inline constexpr float replay_bar_height = 80;

/// Pause, speed and seek for a replay that is being watched, what its hashes say, and the ways out:
/// taking over, and going back to the game if one `is_waiting`. Gives the y of its upper edge.
float draw_replay_bar(const ReplayPlayer& player, const TimelineView& view,
                      const GameStatus& status, bool is_waiting, float free_width, Ui& ui);

}  // namespace salvo
