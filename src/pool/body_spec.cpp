#include "pool/body_spec.hpp"

#include <box2d/b2_circle_shape.h>
#include <box2d/b2_world.h>

namespace salvo {

void BodyDeleter::operator()(b2Body* body) const {
  body->GetWorld()->DestroyBody(body);
}

OwnedBody create_body(b2World& world, const BodySpec& spec, bool enabled) {
  b2BodyDef body_def;
  body_def.type = b2_dynamicBody;
  body_def.position = spec.position;
  body_def.angle = spec.angle_rad;
  body_def.linearVelocity = spec.velocity;
  body_def.angularVelocity = spec.spin_rad_s;
  body_def.bullet = spec.bullet;
  body_def.enabled = enabled;
  OwnedBody body(world.CreateBody(&body_def));

  b2CircleShape circle;
  circle.m_radius = spec.radius_m;
  b2FixtureDef fixture_def;
  fixture_def.shape = &circle;
  fixture_def.density = spec.density;
  fixture_def.friction = spec.friction;
  fixture_def.restitution = spec.restitution;
  fixture_def.filter = spec.filter;
  body->CreateFixture(&fixture_def);
  return body;
}

void dress_body(b2Body& body, const BodySpec& spec) {
  // A body parked by filter keeps its contacts until the next step. Left in place, they would carry
  // the old shot's friction and impulses over, and hide a new hit on the same target.
  if (body.GetContactList() != nullptr) body.SetEnabled(false);

  b2Fixture& fixture = *body.GetFixtureList();
  fixture.GetShape()->m_radius = spec.radius_m;
  fixture.SetDensity(spec.density);
  fixture.SetFriction(spec.friction);
  fixture.SetRestitution(spec.restitution);
  fixture.SetRestitutionThreshold(b2FixtureDef().restitutionThreshold);
  fixture.SetSensor(false);
  fixture.SetFilterData(spec.filter);

  body.SetType(b2_dynamicBody);
  body.SetFixedRotation(false);
  body.ResetMassData();
  body.SetBullet(spec.bullet);
  body.SetGravityScale(1);
  body.SetLinearDamping(0);
  body.SetAngularDamping(0);
  body.SetSleepingAllowed(true);
  body.GetUserData() = b2BodyUserData();

  // Moving before enabling creates the broad-phase proxy once, in the right place.
  body.SetTransform(spec.position, spec.angle_rad);
  body.SetEnabled(true);
  body.SetAwake(true);  // Setting a zero velocity would not wake it.
  body.SetLinearVelocity(spec.velocity);
  body.SetAngularVelocity(spec.spin_rad_s);
}

}  // namespace salvo
