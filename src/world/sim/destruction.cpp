#include "world/sim/destruction.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "flight/box2d/world_access.hpp"
#include "world/sim/blast.hpp"
#include "world/sim/filters.hpp"
#include "world/sim/homing.hpp"
#include "world/sim/rubble.hpp"

namespace salvo {
namespace {

/// From a body's breaking to its blast: long enough for the eye to follow a chain reaction.
constexpr int material_fuse_ticks = 7;
/// A blast shatters more than a push of the same impulse.
constexpr float blast_damage_factor = 2;
/// The most speed that one ray of a blast adds, or light things next to it would leave the map.
constexpr float most_speed_per_ray = 0.6F;
/// Of a piercing shot's damage, the share that it also gives as a push.
constexpr float pierce_push = 0.08F;
/// A blast with no scatter of its own still throws sand and water, by this many m/s for each N·s.
constexpr float grain_scatter_per_power = 0.06F;
constexpr float most_grain_scatter = 30;
/// Bulk shots knock by the thousand, and past this many events in a tick they do so unheard.
constexpr std::size_t most_events_for_bulk_knocks = 256;

/// How fast a bulk shot and its target met. The step has changed the target's velocity since, so
/// this goes by the impulse that parted them.
float closing_speed_of(const Hit& hit, const ProjectileDef& kind) {
  const b2Body& body = *hit.target->GetBody();
  float response = 1 / kind.mass_kg();
  if (body.GetType() == b2_dynamicBody) {
    const float inertia =
        body.GetInertia() - body.GetMass() * body.GetLocalCenter().LengthSquared();
    const float lever_m = b2Cross(hit.point - body.GetWorldCenter(), hit.normal);
    response += 1 / body.GetMass() + (inertia > 0 ? lever_m * lever_m / inertia : 0);
  }
  return hit.impulse * response / (1 + (kind.liquid ? 0 : kind.restitution));
}

/// No ray meets the body that it starts in. That body is harmed by the whole blast, and pushed as
/// a wall right beside it would be.
void blast_from_within(Prop& prop, b2Vec2 centre, const BlastDef& blast) {
  prop.damage += blast_damage_factor * blast.power;
  b2Vec2 away = prop.body->GetWorldCenter() - centre;
  if (away.Normalize() == 0) away = {0, 1};
  const float push = std::min(blast.power, blast_rays * most_speed_per_ray * prop.body->GetMass());
  prop.body->ApplyLinearImpulseToCenter(push / b2_pi * away, true);
}

/// A push straight into a bed of grains would only pack it, so a blast lifts them out. They get
/// uneven shares, or a lattice would fly off in rows. `away` is the unit direction from the blast.
b2Vec2 thrown_from_a_bed(const Shot& grain, b2Vec2 away, b2Vec2 gravity) {
  constexpr float least_lift = 0.85F;
  b2Vec2 up = -gravity;
  up.Normalize();
  Random random(grain.id);
  const b2Vec2 lifted = away + std::max(least_lift - b2Dot(away, up), 0.0F) * up;
  const b2Rot turn(random.between(-0.4F, 0.4F));
  return random.between(0.6F, 1.4F) * b2Mul(turn, lifted);
}

}  // namespace

bool has_breakables(const Scene& scene) {
  return std::any_of(scene.bodies.begin(), scene.bodies.end(),
                     [](const BodyDef& body) { return body.material != no_material; });
}

Destruction::Destruction(const Scene& scene, b2World& world, Props& props, Projectiles& shots,
                         TickBudget& budget, Events& events, std::uint64_t seed,
                         ParkingLot debris_lot)
    : scene_(scene),
      world_(world),
      props_(props),
      shots_(shots),
      budget_(budget),
      events_(events),
      random_(seed, 1),
      debris_(world, has_breakables(scene) ? Debris::pool_size : 0, debris_lot),
      has_breakables_(has_breakables(scene)),
      has_payloads_(std::any_of(scene.projectiles.begin(), scene.projectiles.end(),
                                [](const ProjectileDef& kind) {
                                  return kind.blast || kind.burst || kind.pierce_damage > 0;
                                })) {
  fuses_.reserve(64);
}

void Destruction::take(std::span<const Impact> impacts) {
  for (const Impact& impact : impacts) {
    for (std::size_t side = 0; side < 2; ++side) {
      Prop* prop = props_.find(*impact.fixtures.at(side)->GetBody());
      if (prop == nullptr || prop->def->material == no_material) continue;
      const auto kind = shots_.kind_of(*impact.fixtures.at(1 - side));
      const bool counted_as_hit = kind && prop->def->kind == BodyKind::fixed &&
                                  scene_.projectiles[*kind].on_hit == OnHit::release;
      if (!counted_as_hit)
        add_damage(*prop, impact.impulse * (kind ? scene_.projectiles[*kind].damage : 1),
                   impact.point);
    }
  }
}

void Destruction::resolve(const Cannon& cannon) {
  carrier_ = shots_.obstacles().body(cannon.carrier());
  if (has_breakables_) take_hits();
  if (has_payloads_) {
    piercing_.begin_tick();
    pierce_along_barrel(cannon.position());
    for (std::size_t kind = 0; kind < scene_.projectiles.size(); ++kind) {
      if (scene_.projectiles[kind].pierce_damage > 0)
        shots_.for_each({.kind = static_cast<KindId>(kind)},
                        [this](const Shot& shot) { pierce(shot, false); });
    }
    detonate_ended_shots();
  }
  for (Fuse& fuse : fuses_) {
    if (fuse.ticks_left == 1 && !budget_.spend_on_payload(blast_rays)) continue;  // It burns on.
    if (--fuse.ticks_left == 0) explode(fuse.position, fuse.blast);
  }
  std::erase_if(fuses_, [](const Fuse& fuse) { return fuse.ticks_left == 0; });
  if (has_breakables_) remove_broken_props();
}

void Destruction::add_damage(Prop& prop, float damage, b2Vec2 point) {
  prop.damage += damage;
  events_.push_back({.type = Event::Type::knock,
                     .position = point,
                     .size = damage,
                     .material = prop.def->material});
}

/// The blows that Box2D's listener does not report. A coasting shot ends on a static body with no
/// contact to solve, so in every flight mode that impulse is taken from its momentum.
void Destruction::take_hits() {
  for (const Hit& hit : shots_.hits()) {
    Prop* prop = hit.target == nullptr ? nullptr : props_.find(*hit.target->GetBody());
    if (prop == nullptr || prop->def->material == no_material || is_poured(hit.shot)) continue;
    const ProjectileDef& kind = scene_.projectiles[hit.shot.kind];
    const bool ends_on_static = prop->def->kind == BodyKind::fixed && kind.on_hit == OnHit::release;
    const float speed = ends_on_static ? std::abs(b2Dot(hit.shot.velocity, hit.normal))
                                       : closing_speed_of(hit, kind);
    if (speed < harmless_speed) continue;
    const float damage =
        ends_on_static ? kind.damage * kind.mass_kg() * speed : kind.damage * hit.impulse;
    if (hit.impulse > 0 && events_.size() >= most_events_for_bulk_knocks) {
      prop->damage += damage;
    } else {
      add_damage(*prop, damage, hit.point);
    }
  }
}

void Destruction::damage_pierced(std::span<const Puncture> punctures, KindId kind,
                                 b2Vec2 direction) {
  direction.Normalize();
  const float damage = scene_.projectiles[kind].pierce_damage;
  for (const auto& [body, point] : punctures) {
    if (body == carrier_) continue;
    add_damage(*props_.find(*body), damage, point);
    body->ApplyLinearImpulse(std::min(pierce_push * damage, 5 * body->GetMass()) * direction, point,
                             true);
  }
}

void Destruction::pierce(const Shot& shot, bool has_ended) {
  damage_pierced(piercing_.along_step(shot, scene_.projectiles[shot.kind].radius_m, has_ended),
                 shot.kind, shot.position - shot.previous_position);
}

/// A piercing shot starts at the muzzle, past whatever the barrel pokes through.
void Destruction::pierce_along_barrel(b2Vec2 pivot) {
  // NOLINTNEXTLINE(modernize-loop-convert): punctures add events
  for (std::size_t i = 0; i < events_.size(); ++i) {
    const Event event = events_[i];
    if (event.type != Event::Type::fired || scene_.projectiles[event.kind].pierce_damage == 0)
      continue;
    damage_pierced(piercing_.along_barrel(pivot, event.position), event.kind,
                   event.position - pivot);
  }
}

void Destruction::detonate_ended_shots() {
  // By index and by value: firing a fragment may recycle a shot, which adds an ending.
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (std::size_t i = 0; i < shots_.endings().size(); ++i) {
    const auto [shot, reason] = shots_.endings()[i];
    if ((reason != EndReason::hit && reason != EndReason::expired) || is_poured(shot)) continue;
    const ProjectileDef& kind = scene_.projectiles[shot.kind];
    if (kind.pierce_damage > 0) pierce(shot, true);
    if (kind.blast && budget_.spend_on_payload(blast_rays)) explode(shot.position, *kind.blast);
    if (kind.burst && reason == EndReason::expired) burst(shot, *kind.burst);
  }
}

void Destruction::burst(const Shot& shell, const BurstDef& burst) {
  if (budget_.holds_fire() || !budget_.spend_on_payload(burst.count)) {
    shots_.count_dropped(burst.projectile, burst.count);
    return;
  }
  events_.push_back({.type = Event::Type::burst, .position = shell.position, .kind = shell.kind});
  ShotDef fragment{.kind = burst.projectile,
                   .position = shell.position,
                   .target = homing_target(shots_, burst.projectile, shell.position)};
  for (std::uint32_t i = 0; i < burst.count; ++i) {
    const b2Rot heading(2 * b2_pi * (static_cast<float>(i) + random_.between(0, 0.5F)) /
                        static_cast<float>(burst.count));
    fragment.velocity =
        shell.velocity + random_.between(0.6F, 1) * burst.speed * heading.GetXAxis();
    shots_.fire(fragment);
  }
}

void Destruction::explode(b2Vec2 centre, const BlastDef& blast) {
  events_.push_back({.type = Event::Type::blast, .position = centre, .size = blast.radius_m});
  for_each_fixture_in(world_, {centre, centre}, [&](b2Fixture& fixture) {
    Prop* prop = props_.find(*fixture.GetBody());
    if (prop != nullptr && fixture.TestPoint(centre)) blast_from_within(*prop, centre, blast);
  });
  std::array<BlastHit, blast_rays> hits;
  const std::span<const BlastHit> landed = cast_blast(world_, centre, blast, hits);
  for (const BlastHit& hit : landed) {
    b2Vec2 direction = hit.impulse;
    const float strength = direction.Normalize();
    props_.find(*hit.body)->damage += blast_damage_factor * strength;
    hit.body->ApplyLinearImpulse(
        std::min(strength, most_speed_per_ray * hit.body->GetMass()) * direction, hit.point, true);
  }
  if (blast.scatter != 0 || !shots_.grains().empty()) scatter_shots(centre, blast, !landed.empty());
}

void Destruction::scatter_shots(b2Vec2 centre, const BlastDef& blast, bool may_be_shielded) {
  const bool moves_all = blast.scatter != 0;
  const float speed = moves_all
                          ? blast.scatter
                          : std::min(grain_scatter_per_power * blast.power, most_grain_scatter);
  std::uint64_t visited = 0;
  const auto scatter = [&](const Shot& shot) {
    if (!moves_all && !is_grain(shots_.kind(shot.kind))) return b2Vec2(0, 0);
    ++visited;
    b2Vec2 away = shot.position - centre;
    const float share = away.Normalize() / blast.radius_m;
    // In open air there is no need for a ray to each of many thousand shots.
    const bool reached =
        share < 1 && (!may_be_shielded || !is_shielded(world_, centre, shot.position));
    if (!reached) return b2Vec2(0, 0);
    return speed * (1 - share * share) *
           (moves_all ? away : thrown_from_a_bed(shot, away, world_.GetGravity()));
  };

  shots_.kick(inflated({centre, centre}, blast.radius_m), scatter);
  budget_.charge_payload(visited);
}

void Destruction::remove_broken_props() {
  for (Prop& prop : props_.all()) {
    if (prop.broken || prop.def->material == no_material) continue;
    const b2Vec2 position = prop.body->GetPosition();
    const bool lost = prop.def->kind == BodyKind::dynamic && !contains(scene_.bounds, position);
    if (!lost && prop.wear() < 1) continue;

    events_.push_back({.type = Event::Type::broke,
                       .position = position,
                       .size = std::sqrt(area_of(prop.def->shape)),
                       .material = prop.def->material,
                       .points = prop.material->points});
    if (!lost) debris_.scatter(prop, random_);
    if (!lost && leaves_rubble(*prop.material)) crumble(prop, *scene_.rubble, random_, shots_);
    if (!lost && prop.material->blast)
      fuses_.push_back({position, *prop.material->blast, material_fuse_ticks});
    Props::remove(prop, shots_.obstacles());
  }
}

void Destruction::add_state_to(Hasher& hasher) const {
  hasher.add(random_);
  for (const Fuse& fuse : fuses_) hasher.add(fuse.position, fuse.blast.power, fuse.ticks_left);
}

}  // namespace salvo
