#pragma once

#include "game/state/live_world.hpp"
#include "game/state/view.hpp"

namespace salvo {

/// Call once a frame. The camera keeps up with a vehicle, draws back to keep a lobbed shot in view,
/// and closes in on a level that is decided. On a small screen it also does while a shot lands. A
/// view that the player has panned or zoomed moves only to keep up with a vehicle.
void follow_the_action(const LiveWorld& world, const Preferences& preferences, View& view);

}  // namespace salvo
