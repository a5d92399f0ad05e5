#include "sim/simulation.hpp"

#include <algorithm>

#include "sim/emitters.hpp"
#include "sim/filters.hpp"

namespace salvo {
namespace {

constexpr int velocity_iterations = 8;
constexpr int position_iterations = 3;
constexpr float parking_gap_m = 40;

/// Any scene can be fired into. A cannon changes nothing until it is used.
Scene with_cannon(Scene scene, const b2AABB& stage) {
  if (scene.cannon) return scene;
  const b2Vec2 corner = b2Max(stage.lowerBound, scene.bounds.lowerBound);
  const b2Vec2 size = b2Min(stage.upperBound, scene.bounds.upperBound) - corner;
  scene.cannon = CannonDef{.position = corner + b2Vec2(0.06F * size.x, 0.6F * size.y),
                           .projectile = static_cast<KindId>(scene.projectiles.size()),
                           .speed = {15, 60}};
  scene.projectiles.push_back({.name = "cannonball",
                               .radius_m = 0.4F,
                               .density = 8,
                               .restitution = 0.2F,
                               .lifetime_s = 5,
                               .on_hit = OnHit::bounce});
  return scene;
}

ProjectilesDef projectiles_def(const Scene& scene, const b2AABB& stage, const Settings& settings) {
  const b2Vec2 corner = b2Min(scene.bounds.lowerBound, stage.lowerBound) - b2Vec2(0, parking_gap_m);
  return {.bounds = scene.bounds,
          .step_s = tick_s,
          .flight = settings.flight,
          .pool = {settings.pool_size, settings.overflow, settings.strategy, ParkingLot{corner}}};
}

ShotKind shot_kind(const ProjectileDef& def) {
  return {def.radius_m,        def.density, def.restitution,
          def.lifetime_s,      def.on_hit,  shot_filter(def.hits_projectiles),
          def.hits_projectiles};
}

}  // namespace

Simulation::Simulation(Scene scene, const Settings& settings)
    : stage_(opening_view(scene)),
      scene_(with_cannon(std::move(scene), stage_)),
      settings_(settings),
      world_(scene_.gravity),
      props_(scene_, world_),
      shots_(world_, projectiles_def(scene_, stage_, settings)),
      cannon_(*scene_.cannon, 0.8F * stage_.GetExtents().x) {
  for (const ProjectileDef& def : scene_.projectiles) shots_.add_kind(shot_kind(def));
  props_.register_with(shots_.obstacles());
}

Simulation::~Simulation() {
  // Destroying a proxy scans every pending broad-phase move, and before the first step each body
  // parked by filter has one. A step of no length clears them.
  if (ticks_ == 0) world_.Step(0, 0, 0);
}

void Simulation::apply(const Command& command) {
  BodyPool& pool = shots_.pool();
  std::visit(Overloaded{
                 [&](Aim aim) { cannon_.aim(aim.target); },
                 [&](Trigger trigger) { cannon_.set_trigger(trigger.down); },
                 [&](ResizePool resize) { pool.resize(settings_.pool_size = resize.size); },
                 [&](Overflow overflow) { pool.set_overflow(settings_.overflow = overflow); },
                 [&](Strategy strategy) { pool.set_strategy(settings_.strategy = strategy); },
                 [&](Flight flight) { shots_.set_flight(settings_.flight = flight); },
             },
             command);
  settings_.pool_size = std::min(settings_.pool_size, pool_size_limit(settings_.strategy));
}

void Simulation::tick() {
  shots_.clear_events();
  props_.before_step();
  cannon_.tick(shots_);  // Ahead of the emitters, which may leave no body for the player.
  run_emitters(scene_, settings_, ticks_, shots_);
  shots_.before_step();
  world_.Step(tick_s, velocity_iterations, position_iterations);
  shots_.after_step();
  ++ticks_;
}

}  // namespace salvo
