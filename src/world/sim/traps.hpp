#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <salvo/flight/projectiles.hpp>
#include <span>
#include <vector>

#include "world/sim/cannon.hpp"
#include "world/sim/hasher.hpp"
#include "world/sim/kinds.hpp"
#include "world/sim/tank.hpp"

namespace salvo {

/// The shots that stay in a duel's world from turn to turn, each holding a body from the pool.
class Traps {
 public:
  struct Trap {
    Shot shot;
    std::size_t laid_in_turn;
    bool is_shaken = false;  ///< By a blast, so it goes off in the next step.
  };

  /// Keeps the references.
  Traps(const Kinds& kinds, Projectiles& shots) : kinds_(kinds), shots_(shots) {}

  /// Once the scene's shots have been placed. Those are armed from the first turn.
  void start();
  /// Finds those that have been laid, moved or lost.
  void update(std::size_t turn);

  // Each ends traps as if their time had run out, so call them before Destruction::resolve(), and
  // gives the kind of the last, if there was one.
  /// Those of earlier turns that a moving tank has come near, and any that were shaken.
  std::optional<KindId> trip(std::span<const Tank> tanks, std::size_t turn);
  /// Those that are due at the end of a turn.
  std::optional<KindId> run_out(std::size_t turn);

  void feel_blast(const Event& blast);

  /// Oldest first, which is the order in which the pool recycles them.
  [[nodiscard]] std::span<const Trap> all() const { return traps_; }
  /// Those that go if the pool has to recycle that many bodies.
  [[nodiscard]] std::span<const Trap> oldest(std::size_t count) const {
    return all().first(std::min(count, traps_.size()));
  }
  /// How many more turns must end before the one whose end sets it off. Nothing if none does.
  [[nodiscard]] std::optional<std::size_t> turns_left(const Trap& trap, std::size_t turn) const;
  /// Whether one is in the air, or about to go off.
  [[nodiscard]] bool is_busy() const;

  void add_state_to(Hasher& hasher) const;

 private:
  std::optional<KindId> set_off(CallbackRef<bool(const Trap&)> is_due);

  const Kinds& kinds_;
  Projectiles& shots_;
  std::vector<Trap> traps_;
  std::uint32_t placed_ = 0;  ///< Shots with lower ids are the scene's own.
};

/// A number of traps, by whose they are and of which sort.
struct TrapTally {
  std::array<std::uint32_t, 2> mines{};
  std::array<std::uint32_t, 2> charges{};  ///< Those that go off after some turns.

  void add(const Shot& trap, const ProjectileDef& kind) {
    ++(kind.trap->turns > 0 ? charges : mines).at(player_of(trap));
  }
  bool operator==(const TrapTally&) const = default;
};

/// What firing a round would do to the pool as it is now.
struct PoolForecast {
  std::uint32_t wanted = 0;     ///< The bodies that its shots take.
  std::uint32_t recycled = 0;   ///< Of the oldest shots, to find those.
  std::uint32_t fragments = 0;  ///< That it bursts into, and that need a body each.
  std::uint32_t starved = 0;    ///< Of those, since a fragment may take only a body that is free.
};

PoolForecast forecast_pool(const WeaponDef& weapon, std::span<const ProjectileDef> kinds,
                           const Projectiles& shots);

}  // namespace salvo
