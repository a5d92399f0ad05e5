#pragma once

#include <imgui.h>

#include "game/ui/dock.hpp"
#include "game/ui/requests.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// Where the bars along the bottom go.
struct BottomBars {
  Area weapons;
  Area drive;
  Area rest;
};

/// Takes as few rows from the dock as hold so many weapons, a bar of `drive_width`, which may be
/// zero, and one that fills what is left, of which it needs `least_rest`.
BottomBars dock_bottom_bars(std::size_t weapons, float drive_width, float least_rest, Dock& dock);

/// A card for each weapon, with its ammunition.
void draw_weapon_bar(const Simulation& simulation, const Cannon& cannon, const Area& area,
                     Requests& requests);

/// In the current window.
void draw_weapon_icon(ImVec2 centre, WeaponIcon icon, ImU32 colour);

}  // namespace salvo
