#pragma once

#include <cstddef>

#include "../pool/body_pool.hpp"
#include "instructions.hpp"
#include "scheduler.hpp"
#include "shot.hpp"

namespace salvo {

inline constexpr std::size_t max_live_shots = 2'000'000;

struct ProjectilesDef {
  /// A shot whose centre is outside after a step ends. Within 16,000 m of the origin.
  b2AABB bounds{{-1000, -1000}, {1000, 1000}};
  float step_s = 1.0F / 60;  ///< The usual step. Lifetimes are rounded to a whole number of these.
  Flight flight = Flight::held;
  BodyPoolDef pool = BodyPoolDef();  ///< Shots are circles, so it takes no factory.
  /// Lets a swept test end a shot where no body is needed to push anything: on a static shape, or
  /// one that has overrun it, unless Obstacles::require_contacts() exempts that. That is several
  /// times faster where many coasting shots do. The hit is in hits() as ever, but the world's
  /// contact listener never hears of it, and the ending is where the shot touched, not where the
  /// step would have left it.
  bool hits_without_bodies = false;
  std::size_t max_live = max_live_shots;
  Instructions instructions = best_instructions();
  /// Without one, all work is done on the calling thread.
  Scheduler scheduler = {};
};

}  // namespace salvo
