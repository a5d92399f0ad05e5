#include "flight/grains/liquid_pairs.hpp"

#include <algorithm>
#include <cmath>

#include "flight/grains/liquid.hpp"
#include "flight/grains/pair_batches.hpp"

namespace salvo {
namespace {

/// Density is measured this share of a substep ahead, which damps sound and leaves flow alone.
constexpr float density_lead = 0.3F;
/// Density past this presses no harder.
constexpr float most_excess_density = 0.3F;
/// Density that rises at once by less than the first never softens a particle, and by more than the
/// second always does.
constexpr float least_leap = 0.03F;
constexpr float sure_leap = 0.2F;

/// So that its pressure does not leap with its density.
void soften(const GrainStep& step, GrainState& grain, float density) {
  // In a crowd too dense for all pairs to be found, density leaps all the time. So with age, one
  // that is soft already may keep more pressure, or such a crowd would never rise.
  const ShotClock& next = step.context.clock.next();
  const float age_s = static_cast<float>(next.tick - grain.birth_tick) * next.step_s;
  const float gentle_excess = 0.0004F * (grain.stiffness_scale < 1 ? 1 + age_s * age_s : 1);
  const float excess =
      std::max(grain.stiffness_scale * (grain.density - 1), std::min(gentle_excess, least_leap));
  grain.stiffness_scale = std::min(grain.stiffness_scale, excess / (density - 1));
}

/// Between steps, a leap that motion cannot explain comes from a new shot or a pair that was
/// missed.
void adjust_stiffness(const GrainStep& step, GrainState& grain, float density, float leap) {
  const ShotClock& next = step.context.clock.next();
  const float radii_moved =
      grain.velocity.Length() * step.rules.substep_s() / step.rules[grain.kind].radius_m;
  const bool is_sound = grain.stiffness_scale == 1 && grain.birth_tick + 1 != next.tick;
  if (leap > least_leap + (is_sound ? 0.25F * radii_moved : 0)) soften(step, grain, density);
  constexpr float stiffening_per_s = 6;
  grain.stiffness_scale =
      std::min(grain.stiffness_scale * (1 + stiffening_per_s * next.step_s), 1.0F);
}

}  // namespace

template <class Lanes>
[[gnu::always_inline]] inline void LiquidPairs::prepare_lanes(const GrainArrays& set, Batch& batch,
                                                              std::uint32_t first) {
  using Floats = typename Lanes::Floats;
  const PairEnds<Lanes> ends(set, batch, first);
  const auto kind_a = ends.a.kind(set);
  const auto kind_b = ends.b.kind(set);
  const Floats reach_m = liquid_reach * (kind_a.first + kind_b.first);
  const Floats inverse_reach_squared = ends.masked(1 / (reach_m * reach_m));
  const Floats density_of_a = inverse_reach_squared * kind_b.first * kind_b.first;
  const Floats density_of_b = inverse_reach_squared * kind_a.first * kind_a.first;
  lanes::store(&batch.apart_x[first], ends.apart_x);
  lanes::store(&batch.apart_y[first], ends.apart_y);
  lanes::store(&batch.inverse_reach_squared[first], inverse_reach_squared);
  lanes::store(&batch.density_of_a[first], density_of_a);
  lanes::store(&batch.density_of_b[first], density_of_b);
  lanes::store(&batch.response_of_a[first], density_of_a * kind_a.third);
  lanes::store(&batch.response_of_b[first], density_of_b * kind_b.third);
}

void LiquidPairs::prepare(const GrainStep& step) {
  with_lanes(step.context.def.instructions, [&]<class Lanes>(Lanes) {
    batches_.for_each_as_added([set = step.arrays()](Batch& batch) {
      for (std::uint32_t first = 0; first < batch_lanes; first += Lanes::count)
        prepare_lanes<Lanes>(set, batch, first);
    });
  });
}

template <class Lanes>
[[gnu::always_inline]] inline void LiquidPairs::measure_lanes(const Batch& batch,
                                                              std::uint32_t first,
                                                              GrainMotion* motion,
                                                              GrainCarry* carry, float substep_s,
                                                              float viscosity) {
  using Floats = typename Lanes::Floats;
  const auto [a_x, a_y, a_vx, a_vy] = lanes::gather<Floats>(motion, &batch.a[first]);
  const auto [b_x, b_y, b_vx, b_vy] = lanes::gather<Floats>(motion, &batch.b[first]);
  const Floats vx = b_vx - a_vx;
  const Floats vy = b_vy - a_vy;
  const float lead_s = density_lead * substep_s;
  const Floats x = lanes::load<Floats>(&batch.apart_x[first]) + (b_x - a_x) + lead_s * vx;
  const Floats y = lanes::load<Floats>(&batch.apart_y[first]) + (b_y - a_y) + lead_s * vy;
  const auto inverse_reach_squared = lanes::load<Floats>(&batch.inverse_reach_squared[first]);
  const Floats closeness = lanes::max(1 - (x * x + y * y) * inverse_reach_squared, Floats{});

  const Floats kernel = LiquidKernel::at(closeness);
  const Floats to_a = kernel * lanes::load<Floats>(&batch.density_of_a[first]);
  const Floats to_b = kernel * lanes::load<Floats>(&batch.density_of_b[first]);
#pragma GCC unroll 8
  for (std::uint32_t lane = 0; lane < Lanes::count; ++lane) {
    carry[batch.a[first + lane]].density += to_a[lane];
    carry[batch.b[first + lane]].density += to_b[lane];
  }

  const Floats drag = viscosity * closeness * closeness * (vx * x + vy * y) * inverse_reach_squared;
  const Floats drag_on_a = drag * lanes::load<Floats>(&batch.response_of_a[first]);
  const Floats drag_on_b = drag * lanes::load<Floats>(&batch.response_of_b[first]);
  lanes::scatter_velocities(motion, &batch.a[first], a_vx + drag_on_a * x, a_vy + drag_on_a * y);
  lanes::scatter_velocities(motion, &batch.b[first], b_vx - drag_on_b * x, b_vy - drag_on_b * y);
}

template <class Lanes>
[[gnu::always_inline]] inline void LiquidPairs::press_lanes(const Batch& batch, std::uint32_t first,
                                                            GrainMotion* motion, GrainCarry* carry,
                                                            float substep_s) {
  using Floats = typename Lanes::Floats;
  const auto [a_x, a_y, a_vx, a_vy] = lanes::gather<Floats>(motion, &batch.a[first]);
  const auto [b_x, b_y, b_vx, b_vy] = lanes::gather<Floats>(motion, &batch.b[first]);
  const Floats a_pressure = lanes::gather<Floats>(carry, &batch.a[first]).first;
  const Floats b_pressure = lanes::gather<Floats>(carry, &batch.b[first]).first;
  const Floats x = lanes::load<Floats>(&batch.apart_x[first]) + (b_x - a_x);
  const Floats y = lanes::load<Floats>(&batch.apart_y[first]) + (b_y - a_y);
  const auto inverse_reach_squared = lanes::load<Floats>(&batch.inverse_reach_squared[first]);
  const Floats closeness = lanes::max(1 - (x * x + y * y) * inverse_reach_squared, Floats{});

  // The two pressures times the kernel's gradient.
  const Floats push = 2 * substep_s * (a_pressure + b_pressure) *
                      LiquidKernel::slope_at(closeness) * inverse_reach_squared;
  const Floats on_a = push * lanes::load<Floats>(&batch.response_of_a[first]);
  const Floats on_b = push * lanes::load<Floats>(&batch.response_of_b[first]);
  lanes::scatter_velocities(motion, &batch.a[first], a_vx - on_a * x, a_vy - on_a * y);
  lanes::scatter_velocities(motion, &batch.b[first], b_vx + on_b * x, b_vy + on_b * y);
}

void LiquidPairs::measure(const GrainStep& step) {
  with_lanes(step.context.def.instructions, [&]<class Lanes>(Lanes) {
    GrainMotion* motion = step.set.motion.data();
    GrainCarry* carry = step.set.carry.data();
    const float substep_s = step.rules.substep_s();
    const float viscosity = step.rules.viscosity();
    batches_.for_each_batch([=](const Batch& batch) {
#pragma GCC unroll 2
      for (std::uint32_t first = 0; first < batch_lanes; first += Lanes::count)
        measure_lanes<Lanes>(batch, first, motion, carry, substep_s, viscosity);
    });
  });
}

void LiquidPairs::press(const GrainStep& step) {
  with_lanes(step.context.def.instructions, [&]<class Lanes>(Lanes) {
    GrainMotion* motion = step.set.motion.data();
    GrainCarry* carry = step.set.carry.data();
    const float substep_s = step.rules.substep_s();
    batches_.for_each_batch([=](const Batch& batch) {
#pragma GCC unroll 2
      for (std::uint32_t first = 0; first < batch_lanes; first += Lanes::count)
        press_lanes<Lanes>(batch, first, motion, carry, substep_s);
    });
  });
}

void set_pressures(const GrainStep& step, GrainIndex first, GrainIndex end, bool is_first_substep) {
  const GrainArrays set = step.arrays();
  for (GrainIndex index = first; index < end; ++index) {
    const GrainKind& kind = set.kind_of(index);
    if (!kind.is_liquid) continue;
    GrainCarry& carry = set.carry[index];
    GrainState& grain = set.grain(index);
    // A wall has no pairs with other walls, so it keeps the density that it fell asleep with.
    if (!set.has(index, grain_flag::wall)) {
      const float leap = carry.density - std::max(grain.density, 1.0F);
      if (leap > sure_leap) soften(step, grain, carry.density);
      if (is_first_substep && (leap > least_leap || grain.stiffness_scale < 1))
        adjust_stiffness(step, grain, carry.density, leap);
      grain.density = carry.density;
    }
    const float excess = std::min(grain.stiffness_scale * (grain.density - 1), most_excess_density);
    carry.pressure = 0.5F * kind.stiffness * (excess + std::abs(excess));
  }
}

}  // namespace salvo
