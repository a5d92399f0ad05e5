// What makes a scene a level.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "world/scene/machine_defs.hpp"
#include "world/scene/materials.hpp"
#include "world/scene/names.hpp"

namespace salvo {

/// What a goal asks for, besides the win.
enum class GoalKind : std::uint8_t {
  score,    ///< `count` points or more.
  shots,    ///< `count` rounds at most.
  seconds,  ///< `count` at most, from the first round to the last target.
  breaks,   ///< `count` bodies broken, or more.
  at_once,  ///< `count` targets between one round and the next.
  burn,     ///< `count` targets lost to fire.
  spare,    ///< No body of `material` broken.
  wreck,    ///< Every body of `material` broken.
  without,  ///< No round of `weapon` fired.
  unhurt,   ///< No health lost.
};

template <>
inline constexpr auto names<GoalKind> =
    std::to_array<std::string_view>({"score", "shots", "seconds", "breaks", "at_once", "burn",
                                     "spare", "wreck", "without", "unhurt"});

struct GoalDef {
  GoalKind kind = GoalKind::score;
  std::uint32_t count = 1;
  MaterialId material = no_material;
  std::string weapon = {};

  [[nodiscard]] bool is_met_by_score(std::uint32_t score) const {
    return kind == GoalKind::score && score >= count;
  }

  bool operator==(const GoalDef&) const = default;
};

struct LevelDef {
  /// The first star is for the win, and each goal gives one more.
  static constexpr std::size_t goal_count = 2;

  std::string hint;
  Range star_scores;            ///< They stand in for the goals that are not given.
  std::optional<float> time_s;  ///< Counted from the first shot.
  bool fixed_pool = false;      ///< The pool is part of the puzzle, and cannot be changed in play.
  std::optional<std::uint32_t> health = {};  ///< The blasts that destroy the cannon.
  std::vector<GoalDef> goals = {};

  /// Precondition: `index` is below goal_count.
  [[nodiscard]] GoalDef goal(std::size_t index) const {
    if (index < goals.size()) return goals[index];
    const float points = index == 0 ? star_scores.low : star_scores.high;
    return {GoalKind::score, static_cast<std::uint32_t>(std::ceil(points))};
  }

  bool operator==(const LevelDef&) const = default;
};

}  // namespace salvo
