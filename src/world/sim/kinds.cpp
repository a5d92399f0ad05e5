#include "world/sim/kinds.hpp"

#include <algorithm>

#include "world/scene/shipped.hpp"
#include "world/sim/fills.hpp"
#include "world/sim/filters.hpp"

namespace salvo {

Kinds::Kinds(const Scene& scene, const b2AABB& stage)
    : scene_(scene), defs_(scene.projectiles), cannon_(scene.cannon.value_or(CannonDef())) {
  if (scene.cannon) return;
  const b2Vec2 corner = b2Max(stage.lowerBound, scene.bounds.lowerBound);
  const b2Vec2 room = b2Min(stage.upperBound, scene.bounds.upperBound) - corner;
  cannon_.position = corner + b2Vec2(0.06F * room.x, 0.6F * room.y);
  cannon_.weapons = {{.title = "Cannonball", .projectile = size(), .speed = {15, 60}}};
  defs_.emplace_back("cannonball", ShotKind{.radius_m = 0.4F,
                                            .density = 8,
                                            .restitution = 0.2F,
                                            .lifetime_s = 5,
                                            .on_hit = OnHit::bounce});
}

bool Kinds::is_the_cannons(KindId kind) const {
  return std::ranges::any_of(cannon_.weapons, [&](const WeaponDef& weapon) {
    const auto& burst = defs_[weapon.projectile].burst;
    return weapon.projectile == kind || (burst && burst->projectile == kind);
  });
}

/// All shots hit sand and water, unless they pierce.
bool Kinds::hits_grains(KindId kind) const {
  return defs_[kind].pierce_damage == 0;
}

ShotKind Kinds::physics_of(KindId kind, Flight pool_flight) const {
  const ProjectileDef& def = defs_[kind];
  ShotKind physics = def;
  physics.filter = filter_for(def, def.is_grain_under(pool_flight), hits_grains(kind));
  physics.homing_rad_s = to_radians(def.homing_deg_s);
  physics.fixed_rotation = def.trap.has_value();
  physics.pierce_count = def.pierce_damage > 0 ? UINT32_MAX : 0;
  physics.pierced_categories = category::pierceable;
  return physics;
}

void Kinds::add_all_to(Projectiles& shots) const {
  for (KindId kind = 0; kind < size(); ++kind) shots.add_kind(physics_of(kind, shots.flight()));
  set_flight(shots.flight(), shots);
}

std::optional<KindId> Kinds::shipped(std::string_view name, std::optional<float> radius_m,
                                     Projectiles& shots) {
  const std::vector<ProjectileDef>& all = scene_.shipped->kinds;
  const auto def = std::ranges::find(all, name, &ProjectileDef::name);
  if (def == all.end()) return std::nullopt;
  const float size_m = def->gas ? def->radius_m : radius_m.value_or(def->radius_m);
  for (KindId kind = 0; kind < size(); ++kind) {
    if (defs_[kind].shipped && defs_[kind].radius_m == size_m && defs_[kind].name == name)
      return kind;
  }

  const KindId kind = size();
  ProjectileDef& added = defs_.emplace_back(*def);
  added.shipped = true;
  added.radius_m = size_m;
  added.burst.reset();  // Its fragments are not among the scene's kinds.
  shots.add_kind(physics_of(kind, shots.flight()));
  set_flight(shots.flight(), shots);
  constexpr std::size_t usual_most = 2000;
  if (shots.flight_of(kind) == Flight::bulk) shots.reserve_bulk(kind, usual_most);
  return kind;
}

std::optional<KindId> Kinds::called(std::string_view name, std::optional<float> radius_m,
                                    Projectiles& shots) {
  const auto own = kind_called(scene_, name);
  if (own && !defs_[*own].shipped && defs_[*own].is_substance()) return own;
  const auto kind = shipped(name, radius_m, shots);
  return kind ? kind : own;
}

void Kinds::set_flight(Flight flight, Projectiles& shots) const {
  shots.set_flight(flight);
  bool has_grains = false;
  for (KindId kind = 0; kind < size(); ++kind) has_grains |= is_grain(shots.kind(kind));
  for (KindId kind = 0; kind < size(); ++kind) {
    // A coasting shot borrows a body near grains. Bulk costs less, and leaves the player the pool.
    const bool needs_bulk = has_grains && hits_grains(kind) && is_the_cannons(kind) &&
                            defs_[kind].flight_under(flight) == Flight::coast;
    shots.set_flight(kind, needs_bulk ? Flight::bulk : defs_[kind].flight);
  }
  if (!held_fill_fault(scene_, flight)) return;
  for (const FillDef& fill : scene_.fills) shots.set_flight(fill.projectile, Flight::bulk);
}

}  // namespace salvo
