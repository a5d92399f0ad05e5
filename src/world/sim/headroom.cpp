#include "world/sim/headroom.hpp"

#include <box2d/b2_block_allocator.h>
#include <box2d/b2_circle_shape.h>
#include <box2d/b2_contact.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "flight/box2d/world_access.hpp"
#include "world/sim/debris.hpp"

namespace salvo {
namespace {

/// With more bodies than this, Box2D allocates in every step whatever is done here.
constexpr std::size_t most_bodies = 2560;
constexpr std::size_t contacts_per_body = 6;
/// Shots that borrow bodies on one spot make a pair with each of the others.
constexpr std::size_t crowd_size = 160;
constexpr double least_events = 4096;
constexpr double usual_rubble = 2048;
/// Deep liquid is packed this much closer than its count of places supposes.
constexpr double squeezed_fill = 1.05;
/// Shots that never expire get room for this much firing.
constexpr float endless_life_s = 60;

/// How many shots of each kind the fills, the emitters and a held trigger can keep in flight.
std::vector<double> peak_live_shots(const Scene& scene, const Kinds& kinds,
                                    const Settings& settings) {
  std::vector<double> shots(kinds.size());
  const auto lifetime_s = [&](KindId kind) {
    const float stated_s = kinds[kind].lifetime_s;
    return std::isinf(stated_s) ? endless_life_s : stated_s;
  };
  const auto add = [&](KindId kind, double per_second) {
    shots[kind] += per_second * (lifetime_s(kind) + tick_s);
    if (const auto& burst = kinds[kind].burst) {
      shots[burst->projectile] += burst->count * (1 + per_second * lifetime_s(burst->projectile));
    }
  };
  for (const EmitterDef& emitter : scene.emitters)
    add(emitter.projectile, emitter.per_second * settings.rate_scale);
  for (const WeaponDef& weapon : kinds.cannon().weapons)
    add(weapon.projectile, weapon.count * weapon.per_second);
  for (const FillDef& fill : scene.fills)
    shots[fill.projectile] += squeezed_fill * count_places(fill, scene);
  if (scene.rubble) shots[*scene.rubble] += usual_rubble;
  for (const PlacedShot& shot : scene.placed_shots) ++shots[shot.projectile];
  return shots;
}

std::size_t bodies_to_expect(const Scene& scene, const Settings& settings) {
  std::size_t bodies = settings.pool_size + Debris::pool_size;
  for (const BodyDef& body : scene.bodies) bodies += body.copies();
  return std::min(bodies, most_bodies);
}

}  // namespace

double peak_shots(const Scene& scene, const Kinds& kinds, const Settings& settings) {
  const std::vector<double> peaks = peak_live_shots(scene, kinds, settings);
  return std::min<double>(std::accumulate(peaks.begin(), peaks.end(), 0.0), max_live_shots);
}

void reserve_world_memory(b2World& world, const Scene& scene, const Settings& settings) {
  const std::size_t bodies = bodies_to_expect(scene, settings);
  // The broad-phase: its tree, its list of moves and its list of pairs.
  const b2BodyDef body_def;
  b2Body* body = world.CreateBody(&body_def);
  for (std::size_t i = 0; i < 2 * bodies; ++i) {
    b2CircleShape circle;
    circle.m_p.x = static_cast<float>(std::max(i, crowd_size));
    body->CreateFixture(&circle, 0);
  }
  world.Step(0, 0, 0);
  world.DestroyBody(body);

  reserve_world_contacts(world, scene, settings);
}

void reserve_world_contacts(b2World& world, const Scene& scene, const Settings& settings) {
  reserve_contacts(world, contacts_per_body * bodies_to_expect(scene, settings));
}

void reserve_shots(Projectiles& shots, const Scene& scene, const Kinds& kinds,
                   const Settings& settings) {
  const std::vector<double> peaks = peak_live_shots(scene, kinds, settings);
  double left = max_live_shots;
  for (std::size_t kind = 0; kind < peaks.size(); ++kind) {
    const auto id = static_cast<KindId>(kind);
    const double rows = std::min(peaks[kind], left);
    if (shots.flight_of(id) == Flight::held || rows == 0) continue;
    if (shots.flight_of(id) == Flight::bulk) {
      shots.reserve_bulk(id, static_cast<std::size_t>(rows));
    } else {
      shots.reserve_coasting(id, static_cast<std::size_t>(rows));
    }
    left -= rows;
  }
  // In a steady state as many end in a tick as are fired, give or take.
  const double fired = emitters_per_second(scene) * settings.rate_scale / ticks_per_second;
  shots.reserve_events(static_cast<std::size_t>(std::min(least_events + 1.25 * fired, 100'000.0)));
}

}  // namespace salvo
