#pragma once

#include <optional>

#include "game/ui/frame_history.hpp"
#include "game/ui/game_status.hpp"
#include "game/ui/ui.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// The widths that the pool's bar can do with in one row.
Range pool_bar_widths(const Simulation& simulation, bool is_open);
/// The counts and, while the overlay is open, a picture of the pool, its size, Record and More.
/// In an area two bars high it takes two rows. Gives where the picture is, if it shows.
std::optional<Area> draw_pool_bar(const Simulation& simulation, const GameStatus& status,
                                  const Area& area, Ui& ui);
/// What More adds, in the dock.
void draw_pool_details(const Simulation& simulation, const FrameHistory& history,
                       const GameStatus& status, Ui& ui);
/// In the caption: whatever about the pool or a recording the bar cannot say.
void draw_pool_caption(const Simulation& simulation, const GameStatus& status);

}  // namespace salvo
