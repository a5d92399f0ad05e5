#include "world/sim/traps.hpp"

#include <algorithm>

namespace salvo {

void Traps::start() {
  placed_ = static_cast<std::uint32_t>(shots_.counters().fired);
  update(0);
}

void Traps::update(std::size_t turn) {
  std::erase_if(traps_, [&](const Trap& trap) { return !shots_.find(trap.shot.handle()); });
  const auto id_of = [](const Trap& trap) { return trap.shot.id; };
  for (KindId kind = 0; kind < kinds_.size(); ++kind) {
    if (!kinds_[kind].trap) continue;
    shots_.for_each({.kind = kind}, [&](const Shot& shot) {
      const auto place = std::ranges::lower_bound(traps_, shot.id, {}, id_of);
      if (place != traps_.end() && place->shot.id == shot.id) {
        place->shot = shot;
      } else {
        traps_.insert(place, {shot, turn});
      }
    });
  }
}

std::optional<KindId> Traps::trip(std::span<const Tank> tanks, std::size_t turn) {
  return set_off([&](const Trap& trap) {
    const float trip_m = kinds_[trap.shot.kind].trap->trip_m;
    const bool is_armed = trip_m > 0 && (trap.laid_in_turn < turn || trap.shot.id < placed_);
    return trap.is_shaken ||
           (is_armed && std::ranges::any_of(tanks, [&](const Tank& tank) {
              return tank.is_moving() && tank.distance_to(trap.shot.position) < trip_m;
            }));
  });
}

std::optional<KindId> Traps::run_out(std::size_t turn) {
  return set_off([&](const Trap& trap) { return turns_left(trap, turn) == 0U; });
}

std::optional<KindId> Traps::set_off(CallbackRef<bool(const Trap&)> is_due) {
  std::optional<KindId> last;
  std::erase_if(traps_, [&](const Trap& trap) {
    if (!is_due(trap)) return false;
    shots_.expire_if(trap.shot.kind, [&](const Shot& shot) { return shot.id == trap.shot.id; });
    last = trap.shot.kind;
    return true;
  });
  return last;
}

void Traps::feel_blast(const Event& blast) {
  constexpr float share_of_radius = 0.4F;
  for (Trap& trap : traps_)
    trap.is_shaken |= b2Distance(trap.shot.position, blast.position) < share_of_radius * blast.size;
}

std::optional<std::size_t> Traps::turns_left(const Trap& trap, std::size_t turn) const {
  const std::uint32_t turns = kinds_[trap.shot.kind].trap->turns;
  if (turns == 0) return std::nullopt;
  return std::max(trap.laid_in_turn + turns, turn) - turn;
}

bool Traps::is_busy() const {
  return std::ranges::any_of(traps_, [](const Trap& trap) {
    return trap.is_shaken || trap.shot.free_ticks > 2 || trap.shot.velocity.Length() > 0.5F;
  });
}

void Traps::add_state_to(Hasher& hasher) const {
  for (const Trap& trap : traps_)
    hasher.add(trap.laid_in_turn, trap.is_shaken, player_of(trap.shot));
}

PoolForecast forecast_pool(const WeaponDef& weapon, std::span<const ProjectileDef> kinds,
                           const Projectiles& shots) {
  const std::uint32_t size = shots.pool().def().size;
  const std::uint32_t held = std::min(shots.pool().bodies().active_count(), size);
  const auto needs_body = [&](KindId kind) { return shots.flight_of(kind) == Flight::held; };
  PoolForecast forecast;
  if (needs_body(weapon.projectile)) forecast.wanted = weapon.count;
  forecast.recycled = std::min(std::max(held + forecast.wanted, size) - size, held);
  if (const auto& burst = kinds[weapon.projectile].burst; burst && needs_body(burst->projectile)) {
    // A shell gives its own body back as it bursts.
    forecast.fragments = weapon.count * burst->count;
    forecast.starved =
        forecast.fragments - std::min(forecast.fragments, size - held + forecast.recycled);
  }
  return forecast;
}

}  // namespace salvo
