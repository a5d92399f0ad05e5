#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "lab/bench/comparison.hpp"
#include "lab/session/session.hpp"

namespace salvo {

/// What the player has chosen in the past: an aim, a weapon, another pool. The world shows it, but
/// the future stays as it was until they act on it.
class Retake {
 public:
  /// Whether a command would start a new future, and is no mere choice or letting go.
  static bool is_an_act(const Command& command);

  /// In place of an earlier choice of the same thing.
  void choose(const Command& command);
  /// Call whenever the world has moved in the past. A choice of pool goes along.
  void arrive(Session& session);
  void set_end(std::uint64_t tick) { end_ = tick; }
  void forget_pool() { pool_ = {}; }
  void clear();

  /// In the order to give them.
  [[nodiscard]] std::vector<Command> choices() const;
  [[nodiscard]] bool changes_the_pool() const { return chosen_pool() != pool_then_; }
  /// As it was at this moment, and as chosen.
  [[nodiscard]] const Settings& pool_then() const { return pool_then_; }
  [[nodiscard]] Settings chosen_pool() const;
  /// From now to where the same input is to be played again.
  [[nodiscard]] TickSpan stretch(const Timeline& timeline) const;
  /// Whether the pool was changed during that stretch as it was played.
  [[nodiscard]] bool pool_changed_later(const Session& session) const;
  /// That stretch as it was, and with the chosen pool. `start` is this moment.
  [[nodiscard]] TwoPasses two_passes(const Session& session, const Snapshot& start) const;

 private:
  [[nodiscard]] std::vector<Command> pool_changes() const;

  std::optional<Aim> aim_;
  std::optional<SelectWeapon> weapon_;
  SettingsOverrides pool_;
  Settings pool_then_;
  std::optional<std::uint64_t> end_;
};

}  // namespace salvo
