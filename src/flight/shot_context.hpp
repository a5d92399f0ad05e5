#pragma once

#include <cstdint>
#include <optional>

#include "coast_kernel.hpp"
#include "forces.hpp"
#include "kind_table.hpp"
#include "obstacles.hpp"
#include "projectiles_def.hpp"
#include "shot_clock.hpp"
#include "shot_events.hpp"
#include "shot_registry.hpp"

namespace salvo {

/// What the flight modes share. `Projectiles` owns one, and lends it to the class of each mode.
struct ShotContext {
  ShotContext(b2World& shot_world, const ProjectilesDef& shot_def)
      : world(shot_world), def(shot_def), kinds(world, def), forces(world), obstacles(def.bounds) {}

  [[nodiscard]] Flight flight_of(KindId kind) const {
    if (kinds[kind].liquid) return Flight::bulk;
    const Flight chosen = kinds[kind].flight.value_or(def.flight);
    return chosen == Flight::coast && kinds.collides_with_shots(kind) ? Flight::held : chosen;
  }
  [[nodiscard]] FreeFlight free_flight(KindId kind, float step_s) const {
    return forces.free_flight(kinds[kind], step_s);
  }
  /// What stays the same for a kind's rows in the coming step.
  [[nodiscard]] CoastStep coast_step(KindId kind) const {
    return {free_flight(kind, clock.next().step_s), kinds[kind].radius_m, def.bounds,
            clock.next().time, obstacles.grid()};
  }

  /// Stores leave out a shot's user data. This puts it in, for showing the shot to the caller.
  [[nodiscard]] Shot whole(Shot shot) const {
    shot.user_data = user_data_of(shot.kind, shot.entry, kinds, registry);
    return shot;
  }
  [[nodiscard]] ObstacleId target_of(std::uint32_t entry) const {
    const ShotTraits* traits = registry.traits(entry);
    return traits != nullptr ? traits->target : ObstacleId();
  }
  [[nodiscard]] b2Vec2 steering(KindId kind, ObstacleId target, b2Vec2 position, b2Vec2 velocity,
                                float step_s) const;
  /// All but the world's gravity, on a shot that is about to take a step.
  [[nodiscard]] b2Vec2 force_on(const Shot& shot, ObstacleId target, float step_s) const;
  [[nodiscard]] b2Vec2 force_on(const Shot& shot, float step_s) const {
    return force_on(shot, target_of(shot.entry), step_s);
  }

  /// Whether a shot's filter can be other than its kind's. If not, its handle need not be fetched.
  [[nodiscard]] bool filters_differ_within(KindId kind) const {
    return registry.any_has_traits() || kinds.filter(kind).judge != nullptr;
  }
  [[nodiscard]] ShotFilter filter_of(ShotHandle shot) const {
    ShotFilter filter = kinds.filter(shot.kind);
    filter.role.shot = shot;
    if (const ShotTraits* traits = registry.traits(shot.entry)) {
      filter.owner = obstacles.body(traits->owner);
      filter.role.user_data = traits->user_data;
    }
    return filter;
  }

  [[nodiscard]] bool never_expires(ShotHandle shot) const {
    const ShotTraits* traits = registry.traits(shot.entry);
    return traits != nullptr ? traits->never_expires : kinds.never_expires(shot.kind);
  }
  /// False only if natural_end() would find nothing.
  [[nodiscard]] bool may_end(b2Vec2 position, std::uint32_t deadline) const {
    return !contains(def.bounds, position) || has_passed(deadline, clock.next().time);
  }
  /// Why a shot, as the latest step leaves it, ends without hitting anything, if it does.
  [[nodiscard]] std::optional<EndReason> natural_end(const Shot& shot) const {
    if (!contains(def.bounds, shot.position)) return EndReason::left_bounds;
    if (has_passed(shot.deadline, clock.next().time) && !never_expires(shot.handle()))
      return EndReason::expired;
    return std::nullopt;
  }

  b2World& world;
  ProjectilesDef def;
  KindTable kinds;
  Forces forces;
  StepClock clock;
  Obstacles obstacles;
  ShotRegistry registry;
  ShotEvents events{kinds, registry};
};

}  // namespace salvo
