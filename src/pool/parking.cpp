#include "pool/parking.hpp"

#include <box2d/b2_fixture.h>
#include <box2d/b2_joint.h>
#include <box2d/b2_world.h>

#include <algorithm>
#include <cmath>

namespace salvo {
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

}  // namespace salvo
