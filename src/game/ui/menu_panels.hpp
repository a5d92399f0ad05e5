#pragma once

#include "game/profile/profile.hpp"
#include "game/ui/requests.hpp"

namespace salvo {

/// Darkens the world, behind a menu.
void dim_world();

void draw_help(bool in_duel, Requests& requests);

inline constexpr std::size_t settings_rows = 5;
/// `focus` is the keyboard's row.
void draw_settings(const Preferences& preferences, std::size_t focus, Requests& requests);
/// The preferences with one row moved a step up (+1) or down (-1). A switch flips either way.
Preferences adjusted(Preferences preferences, std::size_t row, int step);

}  // namespace salvo
