#pragma once

#include <span>
#include <vector>

#include "world/links/link.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// Gives a duel the commands that play a link's turns, and checks that it takes them as they were
/// first taken. The duel's own rules are the referee, so there is no second copy of them here.
/// A match from another physics gets the same commands and no checks, and may end sooner.
class MatchScript {
 public:
  /// `duel` is about to begin. Throws InputError if the turns use weapons that it lacks.
  MatchScript(const MatchLink& match, const Simulation& duel);

  /// What to give before the next tick. They last until the next call.
  std::span<const Command> commands(const Simulation& simulation);
  /// Call after giving them, and after each tick. Throws InputError, with a sentence for the
  /// player, at the first turn that the duel refuses or that leaves it otherwise than the link
  /// says.
  void check(const Simulation& simulation);

  /// Once the last shot has been fired, or the drive that follows it has been made.
  [[nodiscard]] bool is_done() const { return checked_ == turns_.size(); }
  [[nodiscard]] std::size_t turns_left() const { return turns_.size() - checked_; }
  /// From 0 to 1.
  [[nodiscard]] float progress() const {
    return is_done() ? 1 : static_cast<float>(checked_) / static_cast<float>(turns_.size());
  }

 private:
  void check_weapons(std::span<const WeaponDef> weapons) const;
  void check_turn(Turn taken) const;

  std::vector<Turn> turns_;
  bool is_verified_;
  bool ends_in_a_drive_;
  std::size_t checked_ = 0;
  /// The same as the duel's steps, unless another physics has brought the world to rest sooner.
  std::uint32_t ticks_in_turn_ = 0;
  std::vector<Command> commands_;
};

}  // namespace salvo
