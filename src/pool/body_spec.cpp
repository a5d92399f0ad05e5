#include "pool/body_spec.hpp"

#include <box2d/b2_circle_shape.h>
#include <box2d/b2_joint.h>
#include <box2d/b2_world.h>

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

}  // namespace salvo
