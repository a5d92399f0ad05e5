#pragma once

#include <imgui.h>

#include "game/ui/requests.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// A card for each weapon, with its key and ammunition, and a line on the one in use. `bottom` is
/// the y of its lower edge.
void draw_weapon_bar(const Simulation& simulation, const Cannon& cannon, float free_width,
                     float bottom, Requests& requests);

/// The x at which it ends, with its caption.
float weapon_bar_right(const Cannon& cannon, float free_width);

/// In the current window.
void draw_weapon_icon(ImVec2 centre, WeaponIcon icon, ImU32 colour);

}  // namespace salvo
