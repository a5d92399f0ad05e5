#include "world/sim/switches.hpp"

#include <box2d/b2_polygon_shape.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "flight/box2d/world_access.hpp"
#include "flight/geometry/boxes.hpp"
#include "world/sim/filters.hpp"

namespace salvo {
namespace {

bool timer_is_on(const SwitchDef& timer, std::uint64_t ticks) {
  const auto in_ticks = [](float seconds) {
    return static_cast<std::uint64_t>(std::round(seconds * ticks_per_second));
  };
  if (ticks < in_ticks(timer.after_s)) return false;
  if (!timer.cycle_s) return true;
  const std::uint64_t on = in_ticks(timer.cycle_s->low);
  return (ticks - in_ticks(timer.after_s)) % (on + in_ticks(timer.cycle_s->high)) < on;
}

bool has_body_on(const b2AABB& plate, const b2World& world) {
  b2PolygonShape box;
  box.SetAsBox(plate.GetExtents().x, plate.GetExtents().y);
  const b2Transform place(plate.GetCenter(), b2Rot(0));
  bool found = false;
  for_each_fixture_in(world, plate, [&](const b2Fixture& fixture) {
    const b2Body& body = *fixture.GetBody();
    found = found || (body.GetType() == b2_dynamicBody &&
                      (fixture.GetFilterData().categoryBits & category::any_prop) != 0 &&
                      b2TestOverlap(&box, 0, fixture.GetShape(), 0, place, body.GetTransform()));
  });
  return found;
}

bool has_shot_on(const b2AABB& plate, Projectiles& shots) {
  // One that has ended or bounced there has left a hit.
  bool found = std::ranges::any_of(
      shots.hits(), [&](const Hit& hit) { return contains(inflated(plate, 0.05F), hit.point); });
  const auto touch = [&](const Shot& shot) {
    const b2AABB near = inflated(plate, shots.kind(shot.kind).radius_m);
    b2RayCastOutput entry{};
    found = found || contains(near, shot.position) ||
            near.RayCast(&entry, {shot.previous_position, shot.position, 1});
  };
  constexpr float largest_felt_radius_m = 2;
  if (!found) shots.visit_within(inflated(plate, largest_felt_radius_m + b2_maxTranslation), touch);
  return found;
}

}  // namespace

void Switches::apply(Drive drive) {
  const auto pair = static_cast<std::size_t>(drive.keys);
  held_.at(pair) = drive.direction;
  if (drive.direction != 0) is_newly_pressed_.at(pair) = true;
  if (drive.direction != 0 || !is_newly_pressed_.at(pair))
    for_next_tick_.at(pair) = drive.direction;
}

void Switches::update(std::uint64_t tick, const b2World& world, Projectiles& shots,
                      Events& events) {
  for_next_tick_ = held_;
  is_newly_pressed_ = {};
  for (std::size_t i = 0; i < defs_.size(); ++i) {
    const SwitchDef& def = defs_[i];
    const bool on = def.kind == SwitchKind::timer
                        ? timer_is_on(def, tick + 1)
                        : (on_[i] && def.stays_on) || has_body_on(def.area, world) ||
                              has_shot_on(def.area, shots);
    if (on && !on_[i]) events.push_back({Event::Type::switched, def.area.GetCenter()});
    on_[i] = on;
  }
}

void Switches::add_state_to(Hasher& hasher) const {
  for (const bool is_on : on_) hasher.add(is_on);
  for (std::size_t pair = 0; pair < held_.size(); ++pair)
    hasher.add(held_.at(pair), for_next_tick_.at(pair));
}

}  // namespace salvo
