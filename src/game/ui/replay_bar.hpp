#pragma once

#include "game/ui/timeline_bar.hpp"
#include "world/replay/player.hpp"

namespace salvo {

/// At the foot of the dock. `is_waiting` if a game is, behind the replay.
void draw_replay_bar(const ReplayPlayer& player, const TimelineView& view, const GameStatus& status,
                     bool is_waiting, Ui& ui);

}  // namespace salvo
