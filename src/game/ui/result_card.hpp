#pragma once

#include <optional>
#include <span>
#include <string>

#include "game/ui/game_status.hpp"
#include "game/ui/ui.hpp"
#include "world/scene/scene_catalogue.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// A score that came in a link.
struct Challenge {
  std::string level;  ///< Its text.
  std::string name;
  std::uint32_t score;
};

struct ResultCard {
  float age_s;                  ///< Since the level was won or lost.
  std::uint32_t previous_best;  ///< The best score until then, or zero.
  bool has_next_level;
  bool is_last_level;
  bool can_rewind;
  bool game_is_waiting;                 ///< Behind a replay, if this is one.
  std::optional<Range> proposed_stars;  ///< For a level of the player's own.
  const Challenge* challenge;           ///< Or null.
};

/// Once a level is won or lost, or seems lost. It stands in the dock, on the cannon's side.
void draw_result(const Simulation& simulation, const GameStatus& status, const ResultCard& card,
                 Ui& ui);

/// Likewise, at the end of the campaign: how it went, world by world.
void draw_ending(std::span<const ShippedScene> levels, const Profile& profile, Ui& ui);

}  // namespace salvo
