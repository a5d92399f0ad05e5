#pragma once

#include <optional>

#include "game/ui/game_status.hpp"
#include "game/ui/requests.hpp"
#include "game/ui/widgets.hpp"

namespace salvo {

/// Of the bar that draw_places_bar() fills.
float places_bar_width();
/// Levels, Duel, Sandbox, Build and the menu. `here` is lit.
void draw_places_bar(const Area& area, std::optional<Place> here, bool suggests_levels,
                     Requests& requests);
/// The same places and a way back, as the head of a dialog.
void draw_places_head(Place here, Requests& requests);

/// Every place, and all else that has no button on a small screen or a gamepad.
void draw_main_menu(const GameStatus& status, Requests& requests);

}  // namespace salvo
