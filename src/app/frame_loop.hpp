#pragma once

#include "app/game.hpp"
#include "app/window.hpp"

namespace salvo {

/// Runs and times frames until the game finishes or the process is interrupted.
void run_frames(Game& game, Window& window);

}  // namespace salvo
