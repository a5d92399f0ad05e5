#include "pool/body_snapshot.hpp"

#include <cassert>

#include "pool/body_spec.hpp"

namespace salvo {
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
