#include "world/sim/kinds.hpp"

#include <algorithm>

#include "world/sim/fills.hpp"
#include "world/sim/filters.hpp"

namespace salvo {
namespace {

/// The player's shots hit sand and water, unless they pierce. An emitter's would cost too much.
bool hits_grains(const Scene& scene, std::size_t kind) {
  return scene.projectiles[kind].pierce_damage == 0 && is_the_cannons(scene, kind);
}

}  // namespace

bool is_the_cannons(const Scene& scene, std::size_t kind) {
  const auto fires = [&](const WeaponDef& weapon) {
    const auto& burst = scene.projectiles[weapon.projectile].burst;
    return weapon.projectile == kind || (burst && burst->projectile == kind);
  };
  return std::any_of(scene.cannon->weapons.begin(), scene.cannon->weapons.end(), fires);
}

void add_kinds(const Scene& scene, KindId first, Projectiles& shots) {
  for (std::size_t kind = first; kind < scene.projectiles.size(); ++kind) {
    const ProjectileDef& def = scene.projectiles[kind];
    ShotKind physics = def;
    physics.filter = filter_for(def, def.is_grain_under(shots.flight()), hits_grains(scene, kind));
    physics.homing_rad_s = to_radians(def.homing_deg_s);
    physics.pierce_count = def.pierce_damage > 0 ? UINT32_MAX : 0;
    physics.pierced_categories = category::pierceable;
    shots.add_kind(physics);
  }
}

void set_flights(const Scene& scene, Flight flight, Projectiles& shots) {
  shots.set_flight(flight);
  bool has_grains = false;
  for (std::size_t kind = 0; kind < scene.projectiles.size(); ++kind)
    has_grains |= is_grain(shots.kind(static_cast<KindId>(kind)));
  for (std::size_t kind = 0; kind < scene.projectiles.size(); ++kind) {
    const ProjectileDef& def = scene.projectiles[kind];
    std::optional<Flight> own = def.flight;
    // A coasting shot would not see the grains.
    if (has_grains && def.flight_under(flight) == Flight::coast && hits_grains(scene, kind))
      own = Flight::bulk;
    shots.set_flight(static_cast<KindId>(kind), own);
  }
  if (!held_fill_fault(scene, flight)) return;
  for (const FillDef& fill : scene.fills) shots.set_flight(fill.projectile, Flight::bulk);
}

}  // namespace salvo
