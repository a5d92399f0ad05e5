#pragma once

#include "game/state/view.hpp"

namespace salvo {

/// Once a frame. The camera goes along with a machine that the player drives, and draws back to
/// keep a lobbed shot in view. Once the player has panned or zoomed it stays put, unless the
/// machine is being driven off the screen.
void follow_the_action(const Simulation& simulation, const Preferences& preferences, View& view);

}  // namespace salvo
