#include "flight/grains/grain_rules.hpp"

#include <algorithm>
#include <cmath>

namespace salvo {
namespace {

float most_gain_m_s(const ShotContext& context, KindId kind) {
  const float step_s = context.clock.next().step_s;
  return context.free_flight(kind, step_s).velocity_change().Length() +
         step_s * context.forces.strongest_field(context.kinds[kind]);
}

float own_substep_s(const ShotContext& context, KindId id) {
  const ShotKind& kind = context.kinds[id];
  // Wind is left out, since it blows only on a pile's surface.
  return longest_substep_s(kind,
                           std::abs(kind.gravity_scale) * context.world.GetGravity().Length() +
                               context.forces.strongest_pull(kind));
}

/// Real grains roll over each other as well as slide. These cannot, so they slide more easily: this
/// gives a friction of 0.6 the slope, the run-out and the flow of dry sand.
float friction_between_grains(const ShotKind& kind) {
  return kind.friction / (1.15F + 2.8F * kind.friction);
}

/// What a resting shot may gain in some steps, which is not to count as an impact.
float speed_after(float steps, float gain_m_s) {
  return std::clamp(steps * gain_m_s, 0.001F, impact_speed_m_s);
}

}  // namespace

float resting_distance_m(const ShotKind& kind) {
  return kind.radius_m * (kind.liquid ? liquid_wall_radii : 1 + ContactSpring::skin);
}

float longest_substep_s(const ShotKind& kind, float weight_m_s2) {
  const float least_m_s2 = 10 * std::max(kind.liquid ? kind.cohesion : 0, 1.0F);
  return (kind.liquid ? 0.042F : 0.021F) *
         std::sqrt(kind.radius_m / std::max(weight_m_s2, least_m_s2));
}

float substeps_needed(const ShotContext& context, KindId kind) {
  return context.clock.next().step_s / own_substep_s(context, kind);
}

void GrainRules::refresh(const ShotContext& context, std::span<const std::size_t> live, Pace pace) {
  pace_ = pace;
  substep_s_ = context.clock.next().step_s / static_cast<float>(pace.substeps);
  substeps_per_s_ = 1 / substep_s_;
  survey(context, live);
  kinds_.clear();
  collision_speed_m_s_ = 0;
  for (KindId id = 0; id < context.kinds.size(); ++id) {
    kinds_.push_back(rules_for(context, id));
    if (live[id] > 0)
      collision_speed_m_s_ =
          std::max(collision_speed_m_s_, speed_after(6, kinds_[id].most_gain_m_s));
  }
  choose_common(live);
}

GrainKind GrainRules::rules_for(const ShotContext& context, KindId id) const {
  const ShotKind& kind = context.kinds[id];
  const float step_s = context.clock.next().step_s;
  const float gain_m_s = most_gain_m_s(context, id);
  // In a long step, small particles have time to close in from further than their speeds foretell.
  const float steps = std::min(substeps_needed(context, id), static_cast<float>(pace_.substeps));
  const float margin =
      kind.liquid ? std::min(0.003F * steps * steps * pace_.stiffness_scale, 0.7F) : 0.05F;
  const float solid_shape_radii = has_liquid_ && context.kinds.piles(id) ? 3.5F : 1.6F;
  GrainKind rules{
      .radius_m = kind.radius_m,
      .mass_kg = kind.mass_kg(),
      .inverse_density = 1 / kind.density,
      .friction_root = std::sqrt(friction_between_grains(kind)),
      .restitution = kind.restitution,
      .bounce_speed_m_s = speed_after(3.5F, gain_m_s),
      .is_liquid = kind.liquid,
      .meets_shots = context.kinds.meets_shots(id),
      .piles = context.kinds.piles(id),
      .ends_on_hit = kind.on_hit == OnHit::release,
      .bounce_threshold_m_s = bounce_speed(kind, 0),
      .most_gain_m_s = gain_m_s,
      .step = context.free_flight(id, step_s),
      .substep = context.free_flight(id, substep_s_),
      .resting_m = resting_distance_m(kind),
      .dry_range_m = 1.16F * kind.radius_m,
      .wet_range_m = (liquid_reach + margin) * kind.radius_m,
      .shape_range_m = kind.radius_m * (kind.liquid ? 2 * liquid_reach : solid_shape_radii),
      .wet_grip_m_s = 0.3F * gain_m_s * substep_s_ / step_s};
  if (kind.liquid)
    rules.liquid = {kind, substep_s_, own_substep_s(context, id), gain_m_s >= step_s};
  return rules;
}

void GrainRules::survey(const ShotContext& context, std::span<const std::size_t> live) {
  unsigned categories = 0;
  unsigned in_every_mask = 0xFFFF;
  has_liquid_ = has_brittle_ = false;
  all_meet_ = true;
  meeting_kinds_ = 0;
  forces_differ_ = is_windy_ =
      context.forces.wind() != b2Vec2(0, 0) || !context.forces.fields().winds.empty();
  for (KindId id = 0; id < context.kinds.size(); ++id) {
    if (live[id] == 0) continue;
    const ShotKind& kind = context.kinds[id];
    forces_differ_ |= context.forces.differ_within(kind);
    if (!context.kinds.meets_shots(id)) continue;
    ++meeting_kinds_;
    has_liquid_ |= kind.liquid;
    has_brittle_ |= kind.on_hit == OnHit::release;
    all_meet_ &= filters_meet(kind.filter, kind.filter);
    categories |= kind.filter.categoryBits;
    in_every_mask &= kind.filter.maskBits;
  }
  all_meet_ &= meeting_kinds_ == 1 || (categories & ~in_every_mask) == 0;
}

void GrainRules::choose_common(std::span<const std::size_t> live) {
  const auto smallest_of_many = [&](const auto& counts) {
    std::size_t most = 0;
    for (std::size_t id = 0; id < kinds_.size(); ++id)
      most = std::max(most, counts(kinds_[id]) ? live[id] : 0);
    std::optional<KindId> found;
    for (std::size_t id = 0; id < kinds_.size(); ++id) {
      const bool is_many = counts(kinds_[id]) && 8 * live[id] > most;
      if (is_many && (!found || kinds_[id].radius_m < kinds_[*found].radius_m))
        found = static_cast<KindId>(id);
    }
    return found;
  };
  const auto is_sand = [](const GrainKind& kind) {
    return kind.piles && !kind.is_liquid && !kind.ends_on_hit;
  };
  common_ = smallest_of_many([](const GrainKind& kind) { return kind.meets_shots; }).value_or(0);
  const std::optional<KindId> sand = smallest_of_many(is_sand);
  listed_radius_m_ = 0;
  for (KindId id = 0; sand && id < kinds_.size(); ++id) {
    const float ratio = kinds_[id].radius_m / kinds_[*sand].radius_m;
    kinds_[id].may_be_listed = live[id] > 0 && is_sand(kinds_[id]) && ratio > 0.8F && ratio < 1.25F;
    if (kinds_[id].may_be_listed)
      listed_radius_m_ = std::max(listed_radius_m_, kinds_[id].radius_m);
  }
}

}  // namespace salvo
