#include "sim/impacts.hpp"

#include <box2d/b2_contact.h>

#include <algorithm>

#include "sim/filters.hpp"

namespace salvo {

ImpactListener::ImpactListener() {
  unsolved_.reserve(512);
  impacts_.reserve(512);
}

void ImpactListener::PreSolve(b2Contact* contact, const b2Manifold* old_manifold) {
  const int points = contact->GetManifold()->pointCount;
  if (points <= old_manifold->pointCount) return;
  const b2Fixture& a = *contact->GetFixtureA();
  const b2Fixture& b = *contact->GetFixtureB();
  if (((a.GetFilterData().categoryBits | b.GetFilterData().categoryBits) & category::debris) != 0)
    return;

  b2WorldManifold manifold{};
  contact->GetWorldManifold(&manifold);
  for (const b2Vec2 point : std::span(manifold.points, points)) {
    const b2Vec2 closing = a.GetBody()->GetLinearVelocityFromWorldPoint(point) -
                           b.GetBody()->GetLinearVelocityFromWorldPoint(point);
    if (b2Dot(closing, manifold.normal) < harmless_speed) continue;
    unsolved_.emplace_back(contact, point);
    return;
  }
}

void ImpactListener::PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) {
  const auto met = std::find_if(unsolved_.begin(), unsolved_.end(),
                                [&](const auto& entry) { return entry.first == contact; });
  if (met == unsolved_.end()) return;
  const float total =
      impulse->normalImpulses[0] + (impulse->count > 1 ? impulse->normalImpulses[1] : 0);
  impacts_.push_back({{contact->GetFixtureA(), contact->GetFixtureB()}, met->second, total});
  *met = unsolved_.back();
  unsolved_.pop_back();
}

void ImpactListener::clear() {
  unsolved_.clear();
  impacts_.clear();
}

}  // namespace salvo
