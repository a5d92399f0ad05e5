#include "game/state/follow.hpp"

#include <algorithm>

#include "flight/geometry/boxes.hpp"

namespace salvo {
namespace {

constexpr float follow_lag_s = 0.3F;
/// Further than this, in the stage's own size, and what the shot is aimed at would be too small.
constexpr float furthest_followed = 0.75F;

struct Vehicle {
  b2Vec2 position;
  b2Vec2 origin;
  bool is_being_driven;
};

/// What carries the cannon, or else the first moving body that has a motor on keys.
std::optional<Vehicle> find_vehicle(const Simulation& simulation) {
  const Scene& scene = simulation.scene();
  std::optional<std::size_t> body = simulation.cannon().def().carrier;
  bool is_being_driven = false;
  for (const JointDef& joint : scene.joints) {
    if (!joint.keys || joint.kind != JointKind::motor || !joint.bodies[0] ||
        simulation.props()[*joint.bodies[0]].def->kind != BodyKind::dynamic)
      continue;
    if (!body) body = joint.bodies[0];
    is_being_driven = is_being_driven || simulation.switches().held(*joint.keys) != 0;
  }
  if (!body) return std::nullopt;
  const Prop& prop = simulation.props()[*body];
  return Vehicle{prop.pose().position, prop.origin, is_being_driven};
}

/// How far a point is outside a box, on each axis.
b2Vec2 overshoot(b2Vec2 point, const b2AABB& box) {
  return point - b2Clamp(point, box.lowerBound, box.upperBound);
}

/// The stage, shifted once the vehicle is past its middle, so that the way ahead is in view.
b2AABB stage_round(const Vehicle& vehicle, const b2AABB& stage) {
  b2AABB roaming =
      box_between(stage.GetCenter() - b2Vec2(0.3F * stage.GetExtents().x, 0), stage.GetCenter());
  roaming.Combine(inflated({vehicle.origin, vehicle.origin}, 1.5F));
  const b2Vec2 shift = overshoot(vehicle.position, roaming);
  return {stage.lowerBound + shift, stage.upperBound + shift};
}

/// Until it first touches something.
std::optional<b2Vec2> lobbed_shot(const Simulation& simulation) {
  const WeaponDef& weapon = simulation.cannon().weapon();
  if (weapon.automatic || weapon.count > 1 || weapon.speed.low == weapon.speed.high)
    return std::nullopt;
  const auto shot = simulation.shots().find(simulation.cannon().latest_shot());
  if (!shot || shot->free_ticks < shot->age_ticks) return std::nullopt;
  return shot->position + follow_lag_s * shot->velocity;
}

/// The part of a level's stage that has the things that can break, as they started.
b2AABB fort_of(const Simulation& simulation) {
  const b2AABB& stage = simulation.stage();
  b2AABB fort{stage.upperBound, stage.lowerBound};
  for (const Prop& prop : simulation.props()) {
    if (prop.toughness > 0 && contains(stage, prop.origin))
      fort.Combine(inflated({prop.origin, prop.origin}, 3));
  }
  if (!fort.IsValid()) return stage;
  fort.lowerBound.y = stage.lowerBound.y;  // Where the wreckage ends up.
  return {b2Max(fort.lowerBound, stage.lowerBound), b2Min(fort.upperBound, stage.upperBound)};
}

/// On a phone the whole stage is needed to aim, but is too small to see what a shot does.
bool is_too_far(const Simulation& simulation, const View& view) {
  /// In window units for each metre. Below this a sentry has no face.
  constexpr float least_scale = 11;
  return view.device == Device::touch && view.camera.scale_for(simulation.stage()) < least_scale;
}

/// The ground under a duel's round while it flies, and then round where it came down.
std::optional<b2AABB> scene_of_round(const Simulation& simulation) {
  const Duel* duel = simulation.duel();
  if (duel == nullptr || duel->phase() != Duel::Phase::flying) return std::nullopt;
  const Duel::Mark& mark = duel->mark(duel->player()).value();
  const auto shot = simulation.shots().find(simulation.cannon().latest_shot());
  const auto place =
      shot && !mark.landing ? shot->position + follow_lag_s * shot->velocity : mark.landing;
  if (!place || !contains(inflated(simulation.stage(), 30), *place)) return std::nullopt;
  const float ground_y = mark.landing ? place->y : std::min(place->y, mark.target.y);
  return b2AABB{{place->x - 15, ground_y - 6}, {place->x + 15, place->y + 8}};
}

bool wants_close_up(const LiveWorld& world, const View& view) {
  constexpr std::uint64_t opening_ticks = 90;
  constexpr std::uint64_t ticks_after_shot = 200;
  const Simulation& simulation = world.simulation();
  const LevelState* level = simulation.level();
  if (level == nullptr) return false;
  if (level->outcome() != Outcome::playing) return true;
  const Cannon& cannon = simulation.cannon();
  if (!is_too_far(simulation, view) || view.has_finger_down || cannon.weapon().automatic ||
      world.timeline().is_in_past())
    return false;
  const auto shots = world.shot_paths().all();
  return simulation.ticks() <
         (shots.empty() ? opening_ticks : shots.back().fired_at + ticks_after_shot);
}

}  // namespace

void follow_the_action(const LiveWorld& world, const Preferences& preferences, View& view) {
  const Simulation& simulation = world.simulation();
  if (view.shows_parking_lot) return;
  Camera& camera = view.camera;
  const auto vehicle = find_vehicle(simulation);
  if (!camera.framed()) {
    if (vehicle && vehicle->is_being_driven) {
      const b2AABB middle{0.3F * camera.size(), 0.7F * camera.size()};
      camera.pan(-0.1F * overshoot(camera.to_screen(vehicle->position), middle));
    }
    return;
  }
  b2AABB region = vehicle ? stage_round(*vehicle, simulation.stage()) : simulation.stage();
  const auto round = is_too_far(simulation, view) ? scene_of_round(simulation) : std::nullopt;
  const bool may_move = !preferences.reduced_motion;
  if (may_move && round) {
    region = *round;
  } else if (may_move && wants_close_up(world, view)) {
    region = fort_of(simulation);
  } else if (const auto shot = lobbed_shot(simulation); may_move && shot) {
    const b2Vec2 leeway = 2 * furthest_followed * region.GetExtents();
    const b2Vec2 shown = b2Clamp(*shot, region.lowerBound - leeway, region.upperBound + leeway);
    region.Combine({shown, shown});
  }
  const b2AABB& now = *camera.framed();
  if (region.lowerBound != now.lowerBound || region.upperBound != now.upperBound)
    camera.follow(region, view.has_finger_down ? 0.07F : follow_lag_s);
}

}  // namespace salvo
