#pragma once

#include "game/ui/frame_history.hpp"
#include "game/ui/game_status.hpp"
#include "game/ui/ui.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// How much of the window's width the overlay takes when open, at UI scale 1.
inline constexpr float overlay_width = 322;
/// Of that, this much is free on each side.
inline constexpr float overlay_margin = 10;

/// The panel on the right: the pool's counts, its controls and the Record button, and on request
/// the rest. Gives the y of its lower edge.
float draw_overlay(const Simulation& simulation, const FrameHistory& history,
                   const GameStatus& status, Ui& ui);

}  // namespace salvo
