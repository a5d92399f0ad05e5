#include "world/sim/props.hpp"

#include <box2d/b2_joint.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "flight/box2d/world_access.hpp"
#include "flight/geometry/boxes.hpp"
#include "flight/geometry/outline.hpp"
#include "pool/body_reset.hpp"
#include "world/sim/filters.hpp"

namespace salvo {
namespace {

b2Body* create_prop_body(b2World& world, const BodyDef& def, b2Vec2 position) {
  b2BodyDef body_def;
  body_def.type = def.kind == BodyKind::dynamic ? b2_dynamicBody : b2_staticBody;
  body_def.position = position;
  body_def.angle = to_radians(def.angle_deg);
  return world.CreateBody(&body_def);
}

void watch_motion(Prop& prop) {
  b2Body& body = *prop.body;
  const b2JointEdge* joint = body.GetJointList();
  const bool is_jointed = joint != nullptr && joint->joint->GetType() != e_mouseJoint;
  const float speed =
      body.GetLinearVelocity().Length() + std::abs(body.GetAngularVelocity()) * prop.reach_m;
  // Box2D sweeps a body against other moving ones only if it is a bullet, which costs more.
  // `Machines` sweeps those that have joints.
  body.SetBullet(!is_jointed && speed * tick_s > prop.safe_travel_m);
  prop.drift.update(body);
  if (prop.drift.is_accelerating()) body.SetAwake(true);
}

}  // namespace

void Drift::update(const b2Body& body) {
  constexpr float least_gain = 1e-6F;  // In m/s, or rad/s.
  const b2Vec3 now(body.GetLinearVelocity().x, body.GetLinearVelocity().y,
                   body.GetAngularVelocity());
  const b2Vec3 gain = now - std::exchange(velocity_, now);
  const float first = b2Dot(first_gain_, first_gain_);
  if (first > least_gain * least_gain && b2Dot(gain, first_gain_) > 0.9F * first) {
    if (!is_accelerating()) ++steady_ticks_;
  } else {
    first_gain_ = gain;
    steady_ticks_ = 0;
  }
}

void Prop::add_fixture(b2Body& holder, const b2Shape& shape) const {
  b2FixtureDef fixture;
  fixture.shape = &shape;
  fixture.friction = def->friction;
  fixture.restitution = def->restitution;
  fixture.filter = filter_for(*def, *material);
  holder.CreateFixture(&fixture)->SetDensity(def->density);
}

void Prop::measure(float area_m2, b2Vec2 half_size_m) {
  // Most of half its mean thickness.
  safe_travel_m = std::max(0.2F * area_m2 / std::max(half_size_m.x, half_size_m.y), 0.03F);
  reach_m = std::holds_alternative<Circle>(def->shape) && !is_meshed ? 0 : half_size_m.Length();
}

Props::Props(const Scene& scene, b2World& world) : materials_(scene.materials) {
  for (const BodyDef& def : scene.bodies) {
    for (std::size_t copy = 0; copy < def.copies(); ++copy)
      add(def, copy, world, scene.materials[def.material].diggable);
  }
}

Prop& Props::add(const BodyDef& def, std::size_t copy, b2World& world, bool is_meshed) {
  Prop& prop = props_.emplace_back();
  prop.def = &def;
  prop.copy = copy;
  prop.material = &materials_[def.material];
  prop.origin = def.position_of(copy);
  prop.body = create_prop_body(world, def, prop.origin);
  prop.is_meshed = is_meshed;
  if (!is_meshed)
    for_each_box2d_shape(def.shape,
                         [&](const b2Shape& shape) { prop.add_fixture(*prop.body, shape); });
  prop.body->ResetMassData();
  prop.body->GetUserData().pointer = props_.size();  // From 1: every other body has 0.
  prop.previous = prop.pose();
  prop.toughness = prop.material->toughness * def.strength * std::sqrt(area_of(def.shape));
  prop.measure(area_of(def.shape), half_size_of(def.shape));
  has_dynamic_ |= def.kind == BodyKind::dynamic;
  return prop;
}

void Props::drop(const BodyDef& def, b2World& world, Obstacles& obstacles) {
  if (!is_full()) add_live(def, world, obstacles, false);
}

std::size_t Props::add_live(const BodyDef& def, b2World& world, Obstacles& obstacles,
                            bool is_meshed) {
  Prop& prop = add(dropped_.emplace_back(def), 0, world, is_meshed);
  prop.obstacle = obstacles.add(*prop.body);
  return props_.size() - 1;
}

void Props::register_with(Obstacles& obstacles) {
  for (Prop& prop : props_) prop.obstacle = obstacles.add(*prop.body);
}

void Props::remove(Prop& prop, Obstacles& obstacles) {
  obstacles.remove(prop.obstacle);
  // Disabled and not destroyed, because this tick's hits still point to it.
  park_body(*prop.body, Strategy::park, prop.body->GetPosition());
  prop.broken = true;
}

Prop* Props::find(b2Body& body) {
  const auto number = number_of(body);
  return number ? &props_[*number] : nullptr;
}

void Props::before_step(const Forces& forces) {
  const bool is_calm = forces.wind() == b2Vec2(0, 0) && forces.fields().empty();
  for (Prop& prop : props_) {
    if (prop.def->kind != BodyKind::dynamic) continue;
    prop.previous = prop.pose();
    if (!prop.body->IsAwake()) continue;
    watch_motion(prop);
    if (is_calm) continue;
    const b2Vec2 centre = prop.body->GetWorldCenter();
    prop.body->ApplyForceToCenter(std::sqrt(area_of(prop.def->shape)) * forces.wind_at(centre) +
                                      prop.body->GetMass() * forces.pull_at(centre),
                                  false);
  }
}

float distance_to(const b2Fixture& fixture, b2Vec2 point) {
  return Outline(*fixture.GetShape(), 0)
      .nearest(fixture.GetBody()->GetLocalPoint(point))
      .distance_m;
}

bool is_near_prop(const b2World& world, b2Vec2 place, float distance_m,
                  CallbackRef<bool(b2Body&)> counted) {
  bool is_near = false;
  for_each_fixture_in(world, inflated({place, place}, distance_m), [&](b2Fixture& fixture) {
    is_near = is_near || ((fixture.GetFilterData().categoryBits & category::any_prop) != 0 &&
                          counted(*fixture.GetBody()) && distance_to(fixture, place) < distance_m);
  });
  return is_near;
}

}  // namespace salvo
