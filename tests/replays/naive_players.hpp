// Three players with no idea. A level that they can win is too easy.
#pragma once

#include <algorithm>
#include <array>

#include "support/random.hpp"
#include "world/sim/simulation.hpp"

namespace salvo::test {

enum class Naive : std::uint8_t { random_shots, holds_on_nearest, fires_at_sky };
inline constexpr std::array naive_players{Naive::random_shots, Naive::holds_on_nearest,
                                          Naive::fires_at_sky};

inline b2Vec2 nearest_sentry(const Simulation& simulation) {
  const auto distance_m = [&](const Prop& prop) {
    return prop.broken || !prop.material->is_target
               ? b2_maxFloat
               : b2Distance(prop.pose().position, simulation.cannon().position());
  };
  return std::ranges::min_element(simulation.props(), {}, distance_m)->pose().position;
}

struct NaiveRun {
  int stars = 0;                         ///< 0 unless it was won.
  std::uint64_t ticks_without_ammo = 0;  ///< Before it was decided, or seemed lost.
};

/// Plays a level to its end, or for a minute.
inline NaiveRun play_naively(Simulation& simulation, Naive player, std::uint64_t seed) {
  NaiveRun result;
  Random random(seed, static_cast<std::uint64_t>(player));
  const Cannon& cannon = simulation.cannon();
  const auto aim_between = [&](float low_deg, float high_deg) {
    const b2Rot elevation(to_radians(random.between(low_deg, high_deg)));
    return Aim{cannon.position() +
               random.between(0.3F, 1) * cannon.full_power_m() * elevation.GetXAxis()};
  };
  const auto run = [&](std::uint64_t ticks) {
    while (ticks-- > 0 && simulation.level()->outcome() == Outcome::playing) {
      simulation.tick();
      result.ticks_without_ammo +=
          cannon.out_of_ammo() && !simulation.level()->seems_lost() ? 1 : 0;
    }
  };
  run(random.bits() % 60);
  simulation.apply(
      SelectWeapon{static_cast<std::uint8_t>(random.bits() % cannon.weapons().size())});
  while (simulation.level()->outcome() == Outcome::playing &&
         simulation.ticks() < std::uint64_t{60} * ticks_per_second) {
    if (player == Naive::holds_on_nearest) {
      // No hand is quite steady, or all its runs would be one.
      simulation.apply(Aim{nearest_sentry(simulation) + b2Vec2(0, random.between(-0.5F, 0.5F))});
    } else {
      simulation.apply(player == Naive::fires_at_sky ? aim_between(70, 110) : aim_between(-10, 70));
    }
    // Afresh each time, since a weapon that runs out lets go of the trigger.
    simulation.apply(Trigger{false});
    simulation.apply(Trigger{true});
    if (player != Naive::holds_on_nearest && !cannon.weapon().automatic)
      simulation.apply(Trigger{false});
    run(60);
  }
  result.stars = simulation.level()->stars();
  return result;
}

}  // namespace salvo::test
