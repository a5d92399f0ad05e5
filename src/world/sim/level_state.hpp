#pragma once

#include "world/sim/cannon.hpp"
#include "world/sim/goals.hpp"
#include "world/sim/hasher.hpp"
#include "world/sim/kinds.hpp"
#include "world/sim/props.hpp"

namespace salvo {

enum class Outcome : std::uint8_t { playing, won, lost };

template <>
inline constexpr auto names<Outcome> = std::to_array<std::string_view>({"playing", "won", "lost"});

/// The rules of a level: score, the clock, the cannon's health, and when it is won or lost.
class LevelState {
 public:
  /// For having fired nothing at all; the award is this times the share of ammunition left.
  static constexpr std::uint32_t full_ammo_bonus = 4500;
  static constexpr int most_stars_after_rewind = 2;

  /// Keeps references to `kinds`, `world`, and `scene`, which must have a level.
  LevelState(const Scene& scene, const Kinds& kinds, const b2World& world, const b2AABB& stage,
             std::span<const Prop> props);

  /// At the end of each tick.
  void update(const Cannon& cannon, const Projectiles& shots, std::span<const Prop> props,
              bool blast_pending, Events& events);
  /// It counts only while a target still stands.
  void note_rewind() { was_rewound_ = was_rewound_ || targets_left() > 0; }

  [[nodiscard]] const LevelDef& def() const { return *scene_.level; }
  [[nodiscard]] const Tally& tally() const { return tally_; }
  [[nodiscard]] const std::string& goal_in_words(std::size_t index) const {
    return goal_words_.at(index);
  }
  [[nodiscard]] Outcome outcome() const { return outcome_; }
  [[nodiscard]] bool accepts_fire() const {
    return outcome_ == Outcome::playing && targets_left() > 0 && !out_of_time();
  }
  /// Whether it is some seconds since the last round, or the last target to break after that. A
  /// fire or a flood may still win it, but the player need not be kept waiting for them.
  [[nodiscard]] bool seems_lost() const;
  [[nodiscard]] std::uint32_t score() const { return score_; }
  [[nodiscard]] std::uint32_t ammo_bonus() const { return ammo_bonus_; }
  /// 1 to 3 once won, and until then 0.
  [[nodiscard]] int stars() const;
  /// What a win now, with this score, would earn.
  [[nodiscard]] int stars_for(std::uint32_t score) const;
  [[nodiscard]] bool was_rewound() const { return was_rewound_; }
  /// Once no target is left the win is certain, and its score can only rise from this.
  [[nodiscard]] std::uint32_t assured_score(const Cannon& cannon) const;
  [[nodiscard]] std::uint32_t targets() const { return tally_.targets(); }
  [[nodiscard]] std::uint32_t targets_left() const { return tally_.targets_left(); }
  [[nodiscard]] std::optional<float> seconds_left() const;
  [[nodiscard]] bool out_of_time() const { return seconds_left() == 0.0F; }
  /// Nothing if the cannon cannot be hurt.
  [[nodiscard]] std::optional<std::uint32_t> health() const;

  void add_state_to(Hasher& hasher) const;

 private:
  void take_blasts(const Cannon& cannon, Events& events) const;
  /// With nothing left to fire: whether the world has had its chance to win the level by itself.
  bool is_hopeless(const Projectiles& shots, std::span<const Prop> props, const Events& events);
  /// Whether something that the player fired has yet to go off.
  [[nodiscard]] bool has_live_payload(const Projectiles& shots) const;
  /// Whether one of the player's shots may yet reach something, or sand or liquid is pouring.
  [[nodiscard]] bool are_shots_moving(const Projectiles& shots) const;
  void finish(Outcome outcome, const Cannon& cannon, Events& events);

  const Scene& scene_;
  const Kinds& kinds_;
  const b2World& world_;
  b2AABB stage_;  ///< And all that can break, in case some of it is out of view.
  Tally tally_;
  std::array<std::string, LevelDef::goal_count> goal_words_;
  Outcome outcome_ = Outcome::playing;
  std::uint32_t score_ = 0;
  std::uint32_t ammo_bonus_ = 0;
  int ticks_since_cleared_ = 0;
  // With nothing left to fire:
  int ticks_since_break_ = 0;
  int ticks_calm_ = 0;
  int ticks_waited_ = 0;  ///< It decides nothing, and so is no part of the hash.
  bool was_rewound_ = false;
};

}  // namespace salvo
