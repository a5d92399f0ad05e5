#pragma once

#include <array>
#include <cmath>
#include <cstdlib>
#include <string>

#include "support/random.hpp"
#include "world/sim/simulation.hpp"

namespace salvo::test {

/// For a seeded property. SALVO_SEEDS asks for a longer run.
inline std::uint64_t seeds_to_try(std::uint64_t usual) {
  const char* asked = std::getenv("SALVO_SEEDS");  // NOLINT(concurrency-mt-unsafe)
  return asked == nullptr ? usual : std::stoull(asked);
}

template <class Enum>
Enum any_of_its_values(Random& random) {
  return static_cast<Enum>(random.bits() % names<Enum>.size());
}

inline b2Vec2 any_point_on(const b2AABB& stage, Random& random) {
  const float x = random.between(stage.lowerBound.x, stage.upperBound.x);
  return {x, random.between(stage.lowerBound.y, stage.upperBound.y)};
}

/// It adds nothing to the world that stays there, so play can go on for ever.
inline Command any_passing_command(const b2AABB& stage, float largest_pool, Random& random) {
  const b2Vec2 point = any_point_on(stage, random);
  switch (random.bits() % 12) {
    case 0:
      return ResizePool{static_cast<std::uint32_t>(std::pow(largest_pool, random.between(0, 1))) -
                        1};
    case 1: return any_of_its_values<Overflow>(random);
    case 2: return any_of_its_values<Strategy>(random);
    case 3: return any_of_its_values<Flight>(random);
    case 4: return SelectWeapon{static_cast<std::uint8_t>(random.bits() % max_weapons)};
    case 5:
      return UseHand{
          std::array{HandAction::grab, HandAction::drag, HandAction::let_go, HandAction::blast}.at(
              random.bits() % 4),
          point};
    case 6:
    case 7: return Aim{point};
    default: return Trigger{random.bits() % 3 == 0};
  }
}

inline Command any_command_at_all(const b2AABB& stage, Random& random) {
  constexpr float largest_pool = 300;
  const b2Vec2 point = any_point_on(stage, random);
  switch (random.bits() % 20) {
    case 0:
    case 1:
    case 2: return UseHand{any_of_its_values<HandAction>(random), point};
    case 7: return Pour{static_cast<std::uint8_t>(random.bits() % 12), point};
    case 8: return SetBrush{random.between(0, 4)};
    case 3: return SetGravity{{random.between(-3, 3), -10}};
    case 4: return SetWind{random.between(-2, 2)};
    case 5: return SetRateScale{random.between(0, 3)};
    case 6: return Drive{KeyPair::a_d, static_cast<int>(random.bits() % 3) - 1};
    default: return any_passing_command(stage, largest_pool, random);
  }
}

}  // namespace salvo::test
