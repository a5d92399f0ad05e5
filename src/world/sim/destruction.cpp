#include "world/sim/destruction.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "flight/box2d/world_access.hpp"
#include "world/sim/blast.hpp"
#include "world/sim/cannon.hpp"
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
constexpr float most_speed_from_piercing = 5;
/// Of a shell's velocity, the share that its fragments keep when it bursts on a hit.
constexpr float speed_kept_by_splash = 0.2F;

/// A blast with no scatter of its own still throws sand and water, by this many m/s for each N·s.
constexpr float grain_scatter_per_power = 0.06F;
constexpr float most_grain_scatter = 30;
bool has_breakables(const Scene& scene) {
  return !scene.grounds.empty() ||
         std::any_of(scene.bodies.begin(), scene.bodies.end(),
                     [](const BodyDef& body) { return body.material != no_material; });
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

/// One of `count` points that cover the unit disc evenly (Vogel, 1979).
b2Vec2 sunflower_seed(std::uint32_t index, std::uint32_t count) {
  constexpr float golden_angle_rad = 2.3999632F;
  const auto number = static_cast<float>(index);
  return std::sqrt((number + 0.5F) / static_cast<float>(count)) *
         b2Rot(golden_angle_rad * number).GetXAxis();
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

Destruction::Destruction(const Scene& scene, const Kinds& kinds, b2World& world, Props& props,
                         Projectiles& shots, TickBudget& budget, Impacts& impacts, Digging& digging,
                         Events& events, std::uint64_t seed, ParkingLot debris_lot)
    : scene_(scene),
      kinds_(kinds),
      world_(world),
      props_(props),
      shots_(shots),
      budget_(budget),
      impacts_(impacts),
      digging_(digging),
      events_(events),
      random_(seed, 1),
      debris_(world, has_breakables(scene) ? Debris::pool_size : 0, debris_lot) {
  fuses_.reserve(64);
  if (has_breakables(scene)) expect_breakables();
}

void Destruction::expect_breakables() {
  has_breakables_ = true;
  impacts_.turn_on();
  debris_.grow();
}

void Destruction::resolve() {
  for (const Impact& impact : impacts_.all()) {
    for (b2Fixture* fixture : impact.fixtures) add_damage(fixture, impact.impulse, impact.point);
    digging_.note_blow(impact);
  }
  if (has_breakables_) {
    for (const Hit& hit : shots_.hits()) take_hit(hit);
  }
  // From here on earth is cut, and the fixtures that hits and impacts name may be gone.
  if (std::ranges::any_of(kinds_.all(), &ProjectileDef::has_payload)) detonate_ended_shots();
  digging_.advance([&](b2Vec2 end, const BlastDef& blast) { light_fuse(end, blast); });
  for (Fuse& fuse : fuses_) {
    if (fuse.ticks_left == 1 && !budget_.spend_on_payload(blast_rays)) continue;  // It burns on.
    if (--fuse.ticks_left == 0) explode(fuse.position, fuse.blast);
  }
  std::erase_if(fuses_, [](const Fuse& fuse) { return fuse.ticks_left == 0; });
  if (has_breakables_) remove_broken_props();
}

void Destruction::add_damage(b2Fixture* fixture, float damage, b2Vec2 point) {
  Prop* prop = fixture == nullptr || damage == 0 ? nullptr : props_.find(*fixture->GetBody());
  if (prop == nullptr || prop->def->material == no_material) return;
  prop->damage += damage;
  add_if_few({.type = Event::Type::knock,
              .position = point,
              .size = damage,
              .material = prop->def->material},
             events_);
}

void Destruction::take_hit(const Hit& hit) {
  const ProjectileDef& kind = kinds_[hit.shot.kind];
  if (!hit.pierces) {
    digging_.note_hit(hit, kind);
    if (hit.closing_speed_m_s >= harmless_speed)
      add_damage(hit.target, kind.damage * impacts_.take_impulse_of(hit), hit.point);
    return;
  }
  add_damage(hit.target, kind.pierce_damage, hit.point);
  b2Body& body = *hit.target->GetBody();
  b2Vec2 direction = hit.shot.velocity;
  direction.Normalize();
  const float push =
      std::min(pierce_push * kind.pierce_damage, most_speed_from_piercing * body.GetMass());
  body.ApplyLinearImpulse(push * direction, hit.point, true);
}

void Destruction::detonate_ended_shots() {
  // By index and by value: firing a fragment may recycle a shot, which adds an ending.
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (std::size_t i = 0; i < shots_.endings().size(); ++i) {
    const auto [shot, reason] = shots_.endings()[i];
    if (reason != EndReason::hit && reason != EndReason::expired) continue;
    const ProjectileDef& kind = kinds_[shot.kind];
    if (digging_.is_boring(shot)) continue;  // It goes off at the end of its tunnel.
    if (kind.blast && budget_.spend_on_payload(blast_rays)) explode(shot.position, *kind.blast);
    if (kind.mound_radius_m > 0) digging_.raise_mound(shot.position, kind.mound_radius_m);
    if (kind.burst && (reason == EndReason::expired || kind.burst->on_hit))
      burst(shot, *kind.burst,
            (reason == EndReason::hit ? speed_kept_by_splash : 1) * shot.velocity);
  }
}

void Destruction::burst(const Shot& shell, const BurstDef& burst, b2Vec2 inherited) {
  if (budget_.holds_fire() || !budget_.spend_on_payload(burst.count)) {
    shots_.count_dropped(burst.projectile, burst.count);
    return;
  }
  events_.push_back({.type = Event::Type::burst, .position = shell.position, .kind = shell.kind});
  ShotDef fragment{
      .kind = burst.projectile,
      .position = shell.position,
      .user_data = user_data_for(kinds_[burst.projectile].is_substance() ? 0 : player_of(shell)),
      .target = homing_target(shots_, burst.projectile, shell.position)};
  for (std::uint32_t i = 0; i < burst.count; ++i) {
    const b2Rot heading(2 * b2_pi * (static_cast<float>(i) + random_.between(0, 0.5F)) /
                        static_cast<float>(burst.count));
    fragment.velocity = inherited + random_.between(0.6F, 1) * burst.speed * heading.GetXAxis();
    if (burst.radius_m > 0) {
      const b2Vec2 offset = sunflower_seed(i, burst.count);
      fragment.position = shell.position + burst.radius_m * (offset + up_in(world_));
      if (is_near_prop(world_, fragment.position, kinds_[burst.projectile].radius_m)) continue;
    }
    shots_.fire(fragment);
  }
}

void Destruction::explode(b2Vec2 centre, const BlastDef& blast) {
  events_.push_back({.type = Event::Type::blast,
                     .position = centre,
                     .size = blast.radius_m,
                     .power = blast.power});
  digging_.blow_crater(centre, blast);  // First, since the earth that it takes shields nothing.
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
        share < 1 && (!may_be_shielded || !first_prop_along(world_, centre, shot.position));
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
                       .points = prop.material->points,
                       .is_burnt = prop.charring > 0.25F});
    if (!lost) debris_.scatter(prop, random_);
    if (!lost && leaves_rubble(prop)) crumble(prop, *scene_.rubble, random_, shots_);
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
