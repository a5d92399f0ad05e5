#include "flight/grains/grain_rules.hpp"

#include <algorithm>
#include <cmath>

namespace salvo {
namespace {

/// With this many, a shot at Box2D's top speed moves half a metre in each.
constexpr int min_substeps = 4;
/// Bounds the cost of very small grains, which are then softer.
constexpr int max_substeps = 32;

float most_gain_m_s(const ShotContext& context, KindId kind) {
  const float step_s = context.clock.next().step_s;
  return context.free_flight(kind, step_s).velocity_change().Length() +
         step_s * context.forces.strongest_field(context.kinds[kind]);
}

/// A contact gives way in proportion to gravity and the square of the substep. This keeps that the
/// same share of a grain's size: eight substeps at 60 Hz for a radius of 0.1 m, and four for a
/// liquid.
float longest_substep_s(const ShotKind& kind, float gain_m_s, float step_s) {
  const float acceleration = std::max(gain_m_s / step_s, 10.0F);
  return (kind.liquid ? 0.042F : 0.021F) * std::sqrt(kind.radius_m / acceleration);
}

/// How far sound may go in a substep, in radii. At 2.5 the liquid is no longer stable.
constexpr float sound_radii_per_substep = 1.9F;
/// In each substep of the length that suits the liquid: as little as lets ripples die down.
constexpr float viscous_share = 0.05F;

float range_of(const ShotKind& kind, bool among_liquid) {
  return kind.radius_m * (among_liquid ? liquid_reach + 0.05F : 1.16F);
}

/// Real grains roll over each other as well as slide. These cannot, so they slide more easily: this
/// gives a friction of 0.6 the slope, the run-out and the flow of dry sand.
float friction_between_grains(const ShotKind& kind) {
  return kind.friction / (1.3F + 2.5F * kind.friction);
}

/// What a resting shot may gain in some steps, which is not to count as an impact.
float speed_after(float steps, float gain_m_s) {
  return std::clamp(steps * gain_m_s, 0.001F, impact_speed_m_s);
}

}  // namespace

void GrainRules::refresh(const ShotContext& context, std::span<const std::size_t> live) {
  survey(context, live);
  const float step_s = context.clock.next().step_s;
  kinds_.clear();
  viscosity_ = 0;
  collision_speed_m_s_ = 0;
  for (KindId id = 0; id < context.kinds.size(); ++id) {
    const ShotKind& kind = context.kinds[id];
    const FreeFlight step = context.free_flight(id, step_s);
    const float gain_m_s = most_gain_m_s(context, id);
    const float own_substep_s = std::max(longest_substep_s(kind, gain_m_s, step_s), substep_s_);
    const float sound_m_s = sound_radii_per_substep * kind.radius_m / own_substep_s;
    if (kind.liquid && live[id] > 0)
      viscosity_ =
          std::max(viscosity_, viscous_share * lowest_density_ * substep_s_ / own_substep_s);
    if (live[id] > 0)
      collision_speed_m_s_ = std::max(collision_speed_m_s_, speed_after(6, gain_m_s));
    kinds_.push_back({.radius_m = kind.radius_m,
                      .mass_kg = kind.mass_kg(),
                      .inverse_density = 1 / kind.density,
                      .friction_root = std::sqrt(friction_between_grains(kind)),
                      .restitution = kind.restitution,
                      .bounce_speed_m_s = speed_after(3.5F, gain_m_s),
                      .is_liquid = kind.liquid,
                      .meets_shots = context.kinds.meets_shots(id),
                      .ends_on_hit = kind.on_hit == OnHit::release,
                      .bounce_threshold_m_s = bounce_speed(kind, 0),
                      .most_gain_m_s = gain_m_s,
                      .step = step,
                      .substep = context.free_flight(id, substep_s_),
                      .range_m = range_of(kind, has_liquid_),
                      .shape_range_m = kind.radius_m * (kind.liquid ? 2 * liquid_reach : 1.6F),
                      // Its pressure also has to be bearable for the lightest neighbour.
                      .stiffness = kind.liquid ? std::min(kind.density, 2 * lowest_density_) *
                                                     sound_m_s * sound_m_s
                                               : 0});
  }
}

void GrainRules::survey(const ShotContext& context, std::span<const std::size_t> live) {
  const float step_s = context.clock.next().step_s;
  float substeps = min_substeps;
  const ShotKind* commonest = nullptr;
  std::size_t most = 0;
  has_liquid_ = has_brittle_ = forces_differ_ = false;
  all_meet_ = true;
  largest_radius_m_ = 0;
  lowest_density_ = b2_maxFloat;
  for (KindId id = 0; id < context.kinds.size(); ++id) {
    if (live[id] == 0) continue;
    const ShotKind& kind = context.kinds[id];
    largest_radius_m_ = std::max(largest_radius_m_, kind.radius_m);
    forces_differ_ |= context.forces.differ_within(kind);
    if (!context.kinds.meets_shots(id)) continue;
    substeps =
        std::max(substeps, step_s / longest_substep_s(kind, most_gain_m_s(context, id), step_s));
    has_liquid_ |= kind.liquid;
    has_brittle_ |= kind.on_hit == OnHit::release;
    lowest_density_ = std::min(lowest_density_, kind.density);
    // It is enough to know it for kinds that share one filter.
    all_meet_ &= filters_meet(kind.filter, kind.filter) &&
                 (commonest == nullptr || kind.filter == commonest->filter);
    if (live[id] > most) commonest = &kind;
    most = std::max(most, live[id]);
  }
  substeps_ = static_cast<int>(std::min<float>(std::ceil(substeps), max_substeps));
  substep_s_ = step_s / static_cast<float>(substeps_);
  substeps_per_s_ = 1 / substep_s_;
  // With room for a grain to move slowly and still need only the cells beside its own.
  cell_m_ = commonest == nullptr ? 0 : 2.5F * range_of(*commonest, has_liquid_);
}

}  // namespace salvo
