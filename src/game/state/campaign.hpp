#pragma once

#include <optional>
#include <vector>

#include "game/profile/profile.hpp"
#include "world/scene/scene_catalogue.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// The shipped levels in order, and which of them is being played.
class Campaign {
 public:
  /// Reads the levels the first time that it is called. Throws InputError if one is broken.
  void load();
  /// Looks for `scene` among them, so that a level opened from the command line counts too.
  void set_current(const Scene& scene);

  [[nodiscard]] const std::vector<ShippedScene>& levels() const { return levels_; }
  /// The shipped scenes that are not levels.
  [[nodiscard]] const std::vector<ShippedScene>& gallery() const { return gallery_; }
  [[nodiscard]] std::optional<std::size_t> current() const { return current_; }
  [[nodiscard]] bool has_next() const { return current_ && *current_ + 1 < levels_.size(); }
  /// The first level not yet won, or else the last.
  [[nodiscard]] std::size_t first_unwon(const Profile& profile) const;

  /// Call after each tick that a person plays: saves a win in `profile`.
  void record_progress(const Simulation& simulation, Profile& profile);
  /// A replay has been taken over. If it had won already, that win is not the player's.
  void note_take_over() { is_anothers_win_ = true; }
  /// The level's best score before this attempt; zero if there is none, or a win would not count.
  [[nodiscard]] std::uint32_t previous_best() const { return previous_best_; }
  /// Once a try at this level has been lost or given up.
  [[nodiscard]] bool has_earned_hint() const { return has_failed_; }

 private:
  /// Not if a fixed pool has been changed by a flag, nor if it was won in a replay.
  [[nodiscard]] bool win_counts(const Simulation& simulation) const;

  std::vector<ShippedScene> levels_;
  std::vector<ShippedScene> gallery_;
  std::optional<std::size_t> current_;
  std::string level_id_;      ///< In the profile. The player's own levels have one too.
  bool is_try_open_ = false;  ///< A shot has been fired in it, and it is not yet won.
  bool has_failed_ = false;
  bool is_anothers_win_ = false;  ///< Until a target is seen to stand.
  std::uint32_t previous_best_ = 0;
};

}  // namespace salvo
