#pragma once

#include "game/ui/requests.hpp"

namespace salvo {

struct GameState;

/// From any screen. It asks first about unsaved edits that would be lost.
void go_to(Place place, GameState& game);

}  // namespace salvo
