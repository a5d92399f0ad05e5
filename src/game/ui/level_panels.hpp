#pragma once

#include "game/ui/game_status.hpp"
#include "game/ui/requests.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// While a level is played: targets, score, the clock and the magazine, along the top.
/// `pivot` is 0 to have `corner` at its top left, and 1 at its top right. Gives the y of its lower
/// edge.
float draw_scoreboard(const Simulation& simulation, b2Vec2 corner, float pivot);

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
  bool can_rewind;
  bool game_is_waiting;                 ///< Behind a replay, if this is one.
  std::optional<Range> proposed_stars;  ///< For a level of the player's own.
  const Challenge* challenge;           ///< Or null.
};
/// Once it is won or lost.
void draw_result(const LevelState& level, const GameStatus& status, const ResultCard& card,
                 float free_width, Requests& requests);

}  // namespace salvo
