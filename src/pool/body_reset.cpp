#include "pool/body_reset.hpp"

#include <box2d/b2_circle_shape.h>
#include <box2d/b2_fixture.h>
#include <box2d/b2_joint.h>
#include <box2d/b2_world.h>

#include <algorithm>
#include <cassert>
#include <cmath>

namespace salvo {
namespace {

b2BodyDef body_def_of(const BodySpec& spec) {
  b2BodyDef def;
  def.type = b2_dynamicBody;
  def.position = spec.position;
  def.angle = spec.angle_rad;
  def.linearVelocity = spec.velocity;
  def.angularVelocity = spec.spin_rad_s;
  def.bullet = spec.bullet;
  def.linearDamping = spec.linear_damping;
  def.angularDamping = spec.angular_damping;
  def.fixedRotation = spec.fixed_rotation;
  def.gravityScale = spec.gravity_scale;
  def.userData.pointer = spec.user_data;
  return def;
}

b2FixtureDef fixture_def_of(const BodySpec& spec) {
  b2FixtureDef def;
  def.density = spec.density;
  def.friction = spec.friction;
  def.restitution = spec.restitution;
  def.restitutionThreshold = spec.restitution_threshold;
  def.filter = spec.filter;
  def.userData.pointer = spec.user_data;
  return def;
}

}  // namespace

void BodyDeleter::operator()(b2Body* body) const {
  // Box2D tells the destruction listener only of what goes implicitly, with its body. Contacts end
  // before the fixtures go, so that an EndContact listener sees the body whole.
  b2World& world = *body->GetWorld();
  while (const b2JointEdge* edge = body->GetJointList()) world.DestroyJoint(edge->joint);
  if (body->GetContactList() != nullptr) body->SetEnabled(false);
  while (b2Fixture* fixture = body->GetFixtureList()) body->DestroyFixture(fixture);
  world.DestroyBody(body);
}

OwnedBody create_circle(b2World& world, const BodySpec& spec, bool enabled) {
  b2BodyDef body_def = body_def_of(spec);
  body_def.enabled = enabled;
  OwnedBody body(world.CreateBody(&body_def));

  b2CircleShape circle;
  circle.m_radius = spec.radius_m;
  b2FixtureDef fixture_def = fixture_def_of(spec);
  fixture_def.shape = &circle;
  body->CreateFixture(&fixture_def);
  return body;
}

void dress_circle(b2Body& body, const BodySpec& spec) {
  b2Fixture& fixture = *body.GetFixtureList();
  fixture.GetShape()->m_radius = spec.radius_m;
  apply_settings(fixture, fixture_def_of(spec));
  apply_settings(body, body_def_of(spec));
}

void launch_body(b2Body& body, const BodySpec& spec) {
  if (spec.user_data != 0) body.GetUserData().pointer = spec.user_data;
  // Moving before enabling creates the broad-phase proxy once, in the right place.
  body.SetTransform(spec.position, spec.angle_rad);
  body.SetEnabled(true);
  body.SetAwake(true);  // Setting a zero velocity would not wake it.
  body.SetLinearVelocity(spec.velocity);
  body.SetAngularVelocity(spec.spin_rad_s);
}

void apply_settings(b2Fixture& fixture, const b2FixtureDef& def) {
  fixture.SetDensity(def.density);
  fixture.SetFriction(def.friction);
  fixture.SetRestitution(def.restitution);
  fixture.SetRestitutionThreshold(def.restitutionThreshold);
  fixture.SetSensor(def.isSensor);
  fixture.SetFilterData(def.filter);
  fixture.GetUserData() = def.userData;
}

void apply_settings(b2Body& body, const b2BodyDef& def) {
  body.SetType(def.type);
  body.SetFixedRotation(def.fixedRotation);
  body.ResetMassData();
  body.SetBullet(def.bullet);
  body.SetGravityScale(def.gravityScale);
  body.SetLinearDamping(def.linearDamping);
  body.SetAngularDamping(def.angularDamping);
  body.SetSleepingAllowed(def.allowSleep);
  body.GetUserData() = def.userData;
}

namespace {

void park_disabled(b2Body& body, b2Vec2 place) {
  // The order matters. Disabling ends contacts, which wakes the body, so sleep comes second; and
  // moving a body that still has a proxy queues broad-phase work, so the move comes last.
  body.SetEnabled(false);
  body.SetAwake(false);
  body.SetTransform(place, 0);
}

void park_filtered(b2Body& body, b2Vec2 place, bool awake) {
  b2Filter nothing;
  nothing.categoryBits = 0;
  nothing.maskBits = 0;
  for (b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext())
    fixture->SetFilterData(nothing);
  body.SetGravityScale(0);  // The end of its last contact wakes it, and it must not fall.
  body.SetAwake(false);     // Clears velocity and force.
  body.SetSleepingAllowed(!awake);
  body.SetTransform(place, 0);
  body.SetEnabled(true);
}

}  // namespace

b2Vec2 ParkingLot::place(std::uint32_t slot, Strategy strategy) const {
  if (strategy == Strategy::stacked) return corner;
  // Slots ring² to (ring + 1)² - 1 form the L that widens the square by one.
  const auto ring = static_cast<std::uint32_t>(std::sqrt(static_cast<double>(slot)));
  const std::uint32_t along = slot - ring * ring;
  const auto column = static_cast<float>(std::min(along, ring));
  const auto row = static_cast<float>(std::min(2 * ring - along, ring));
  return corner + spacing_m * b2Vec2(column, -row);
}

void park_body(b2Body& body, Strategy strategy, b2Vec2 place) {
  while (const b2JointEdge* edge = body.GetJointList()) body.GetWorld()->DestroyJoint(edge->joint);
  if (stays_enabled(strategy)) {
    park_filtered(body, place, strategy == Strategy::stacked);
  } else {
    park_disabled(body, place);
  }
}

namespace {

/// What b2Body::GetMassData gives, whose signature differs between Box2D 2.4.1 and 2.4.2.
b2MassData mass_data_of(const b2Body& body) {
  return {body.GetMass(), body.GetLocalCenter(), body.GetInertia()};
}

}  // namespace

BodySnapshot::BodySnapshot(b2Body& body) : mass_(mass_data_of(body)) {
  body_.type = body.GetType();
  body_.fixedRotation = body.IsFixedRotation();
  body_.bullet = body.IsBullet();
  body_.gravityScale = body.GetGravityScale();
  body_.linearDamping = body.GetLinearDamping();
  body_.angularDamping = body.GetAngularDamping();
  body_.allowSleep = body.IsSleepingAllowed();
  body_.userData = body.GetUserData();
  for (b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr;
       fixture = fixture->GetNext()) {
    b2FixtureDef& def = fixtures_.emplace_back();
    def.density = fixture->GetDensity();
    def.friction = fixture->GetFriction();
    def.restitution = fixture->GetRestitution();
    def.restitutionThreshold = fixture->GetRestitutionThreshold();
    def.isSensor = fixture->IsSensor();
    def.filter = fixture->GetFilterData();
    def.userData = fixture->GetUserData();
  }
}

void BodySnapshot::restore(b2Body& body) const {
  b2Fixture* fixture = body.GetFixtureList();
  for (const b2FixtureDef& def : fixtures_) {
    assert(fixture != nullptr);
    apply_settings(*fixture, def);
    fixture = fixture->GetNext();
  }
  apply_settings(body, body_);

  // Only a mass that the factory set itself, since setting one rounds the inertia.
  const b2MassData computed = mass_data_of(body);
  if (computed.mass != mass_.mass || computed.center != mass_.center || computed.I != mass_.I)
    body.SetMassData(&mass_);
}

}  // namespace salvo
