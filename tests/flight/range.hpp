#pragma once

#include <map>
#include <salvo/flight/projectiles.hpp>

#include "helpers/physics.hpp"

namespace salvo::test {

/// A world with shots in it, stepped as a game would.
struct FiringRange {
  explicit FiringRange(Flight flight, b2Vec2 gravity = {0, -10},
                       const BodyPoolDef& pool = {.size = 8})
      : FiringRange({.flight = flight, .pool = pool, .hits_without_bodies = true}, gravity) {}
  FiringRange(ProjectilesDef def, b2Vec2 gravity) : world(gravity), shots(world, bounded(def)) {}

  static const ProjectilesDef& bounded(ProjectilesDef& def) {
    def.bounds = {{-500, -500}, {500, 500}};
    return def;
  }

  b2Body& obstacle(b2Body& body) {
    shots.obstacles().add(body);
    return body;
  }
  KindId kind(const ShotKind& def) { return shots.add_kind(def); }
  void tick(int ticks = 1) {
    for (int i = 0; i < ticks; ++i) {
      shots.clear_events();
      shots.before_step();
      step(world);
      shots.after_step();
    }
  }
  [[nodiscard]] std::map<std::uint32_t, Shot> live() const {
    std::map<std::uint32_t, Shot> by_id;
    shots.for_each([&](const Shot& shot) { by_id[shot.id] = shot; });
    return by_id;
  }
  [[nodiscard]] std::uint64_t ended(EndReason reason) const {
    return shots.counters().ended_by(reason);
  }
  [[nodiscard]] std::uint32_t active() const { return shots.pool().bodies().active_count(); }

  b2World world;
  Projectiles shots;
};

}  // namespace salvo::test
