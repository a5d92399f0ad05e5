#pragma once

#include <span>

#include "game/ui/game_status.hpp"
#include "game/ui/ui.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

// The dialogs round a duel and round a link.

/// `focus` counts through the opponents, and then the saved matches.
void draw_duel_menu(std::span<const SavedMatch> saved, std::size_t focus, Requests& requests);

/// In a match by link, once it is the other player's turn.
void draw_link_card(const GameStatus& status, Ui& ui);

/// Precondition: the simulation is a duel that is over.
void draw_duel_result(const Simulation& simulation, const GameStatus& status, bool can_watch_again,
                      Ui& ui);

/// While a link is being played through. `share` is from 0 to 1.
void draw_link_progress(std::string_view title, float share, Requests& requests);

/// Another player's attempt at a level, which has been verified.
void draw_challenge(std::string_view name, const Simulation& played, Requests& requests);

}  // namespace salvo
