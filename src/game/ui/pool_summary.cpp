#include "game/ui/pool_summary.hpp"

#include <algorithm>
#include <optional>
#include <string_view>

namespace salvo {
namespace {

/// As the player knows it: by its weapon, if it has one.
std::string_view known_name(const Simulation& simulation, KindId kind) {
  const auto& weapons = simulation.cannon().weapons();
  const auto weapon = std::ranges::find(weapons, kind, &WeaponDef::projectile);
  return weapon != weapons.end() ? weapon->title : simulation.kinds()[kind].name;
}

Label why_no_body(const Simulation& simulation, std::size_t without_body) {
  const Projectiles& shots = simulation.shots();
  const auto count = fmt::group_digits(without_body);
  const char* have = without_body == 1 ? "shot has" : "shots have";

  const auto coasting = [&](KindId kind) {
    return shots.flight_of(kind) == Flight::bulk ? 0 : shots.count({kind, Storage::row});
  };
  KindId commonest = 0;
  for (KindId kind = 1; kind < static_cast<KindId>(simulation.kinds().size()); ++kind) {
    if (coasting(kind) > coasting(commonest)) commonest = kind;
  }
  if (shots.flight_of(commonest) == Flight::held)
    return Label("{} {} no body yet. Each gets one as soon as the pool has room.", count, have);
  if (shots.flight() == Flight::coast)
    return Label("{} {} no body. A coasting shot borrows one only to hit something.", count, have);
  return Label("{} {} no body. {} shots always coast, and borrow one only to hit.", count, have,
               shortened(known_name(simulation, commonest), scaled(80), Font::small).c_str());
}

/// Nothing if the active and reserved bodies add up to the size.
std::optional<Label> why_not_its_size(const BodyPool& pool, bool waits) {
  const std::uint32_t size = pool.def().size;
  const std::uint32_t active = pool.bodies().active_count();
  const auto shown = fmt::group_digits(size);
  if (pool.def().strategy == Strategy::none) {
    return pool.def().overflow == Overflow::grow
               ? Label("Pooling is off, so none is reserved. Each shot gets a new body.")
               : Label("Pooling is off, so none is reserved. The size only limits the shots to {}.",
                       shown);
  }
  if (pool.bodies().size() == size) return std::nullopt;
  if (waits)
    return Label("The game is waiting. The pool moves to a size of {} when it goes on.", shown);
  if (active > size) {
    return Label("Shots in flight keep their {} bodies. The pool shrinks to {} as they end.",
                 fmt::group_digits(active), shown);
  }
  return Label("The pool is {} to {}, by {} bodies a tick.",
               pool.bodies().size() < size ? "growing" : "shrinking", shown,
               pool.def().changes_per_step);
}

Label why_empty(const BodyPool& pool, const DemandMeter& demand) {
  if (pool.def().size == 0)
    return Label("A pool of 0 has no body to lend. Make it larger, or let it grow.");
  const char* outcome = pool.def().overflow == Overflow::recycle
                            ? "the oldest shot is ended for the next"
                            : "shots are dropped";
  if (!demand.is_estimate()) return Label("The pool is empty, so {}.", outcome);
  return Label("The pool is empty, so {}. Peak demand is about {}.", outcome,
               fmt::group_digits(demand.peak()));
}

}  // namespace

std::optional<Label> pool_remark(const Simulation& simulation, const GameStatus& status) {
  const Settings& settings = simulation.settings();
  const Projectiles& shots = simulation.shots();
  const BodyPool& pool = simulation.pool();
  if (const auto reason = why_not_its_size(pool, status.waits)) return *reason;
  if (const std::size_t count = shots.coasting() - shots.in_bulk(); count > 0)
    return why_no_body(simulation, count);
  if (settings.flight == Flight::bulk)
    return Label("In bulk, like sand or water, shots never need a body.");
  if (!pool.has_room()) return why_empty(pool, status.demand);
  if (settings.strategy == Strategy::stacked &&
      pool.def().size == pool_size_limit(Strategy::stacked)) {
    return Label("A stacked pool is so slow that it is limited to {} bodies.",
                 fmt::group_digits(pool.def().size));
  }
  if (settings.flight == Flight::coast)
    return Label("Shots coast with no body, and borrow one only to hit something.");
  return std::nullopt;
}

Label pool_summary(const Simulation& simulation, const GameStatus& status) {
  return pool_remark(simulation, status)
      .value_or(
          Label("Each shot borrows a physics body from the pool, and gives it back when it ends."));
}

}  // namespace salvo
