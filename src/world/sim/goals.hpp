#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <optional>
#include "world/sim/cannon.hpp"
#include "world/sim/events.hpp"
#include "world/sim/props.hpp"

namespace salvo {

/// What has happened in an attempt at a level, as far as its goals ask. What a goal limits is
/// counted only while a target stands, so that no star can be lost after the win.
class Tally {
 public:
  /// Keeps references to `scene` and `weapons`.
  Tally(const Scene& scene, const std::vector<WeaponDef>& weapons, std::span<const Prop> props);

  /// At the end of each tick.
  void take(const Events& events);

  [[nodiscard]] std::uint32_t targets() const { return targets_; }
  [[nodiscard]] std::uint32_t targets_left() const { return targets_left_; }
  /// The blasts that have reached the cannon.
  [[nodiscard]] std::uint32_t hits() const { return hits_; }
  /// From the first round to the last target.
  [[nodiscard]] int ticks() const { return ticks_; }

  /// Whether a win now, with this score, would meet it.
  [[nodiscard]] bool meets(const GoalDef& goal, std::uint32_t score) const;
  /// Whether it is a limit that has been passed, so that this attempt cannot meet it.
  [[nodiscard]] bool has_missed(const GoalDef& goal) const {
    return is_a_limit(goal) && !meets(goal, 0);
  }
  /// How many there have been of what it counts, in whole seconds for a time. Nothing for a score,
  /// and for a goal that has no count.
  [[nodiscard]] std::optional<std::uint32_t> count_for(const GoalDef& goal) const;
  [[nodiscard]] static bool is_a_limit(const GoalDef& goal);

 private:
  void note_broken(const Event& event, bool is_undecided);

  struct Bodies {
    std::uint32_t left = 0;
    std::uint32_t broken_before_win = 0;
  };

  const Scene& scene_;
  const std::vector<WeaponDef>& weapons_;
  std::vector<Bodies> bodies_;  ///< By material.
  std::array<bool, max_weapons> has_fired_{};
  std::uint32_t targets_ = 0;
  std::uint32_t targets_left_ = 0;
  std::uint32_t targets_since_round_ = 0;
  std::uint32_t most_targets_at_once_ = 0;
  std::uint32_t targets_burnt_ = 0;
  std::uint32_t broken_ = 0;
  std::uint32_t rounds_ = 0;
  std::uint32_t hits_ = 0;
  int ticks_ = 0;
};

/// Such as "One shot" or "Break no glass".
std::string in_words(const GoalDef& goal, const Scene& scene);

}  // namespace salvo
