#pragma once

#include <box2d/b2_fixture.h>
#include <box2d/b2_world.h>
#include <box2d/b2_world_callbacks.h>

#include <cstdint>

#include "sweep.hpp"

namespace salvo {

/// Calls `visit(b2Fixture&)` for each fixture that may overlap `box`; for a chain, once a link.
template <class Visit>
void for_each_fixture_in(const b2World& world, const b2AABB& box, const Visit& visit) {
  struct Query final : b2QueryCallback {
    explicit Query(const Visit& visitor) : visit(visitor) {}
    bool ReportFixture(b2Fixture* fixture) override {
      visit(*fixture);
      return true;
    }
    const Visit& visit;
  } query(visit);
  world.QueryAABB(&query, box);
}

/// Calls `visit(proxy_id)` for each proxy of a b2DynamicTree or b2BroadPhase that may overlap
/// `box`, until it returns false.
template <class Tree, class Visit>
void for_each_proxy_in(const Tree& tree, const b2AABB& box, const Visit& visit) {
  struct Query {
    const Visit& visit;
    // NOLINTNEXTLINE(readability-identifier-naming): Box2D's name
    bool QueryCallback(std::int32_t proxy) { return visit(proxy); }
  } query{visit};
  tree.Query(&query, box);
}

/// Calls `visit(const Touch&, b2Fixture&)` for each of the world's fixtures that a sweep touches as
/// they stand now, if `counts(b2Fixture&)`. Of a chain it tests only the links that are near.
template <class Counts, class Visit>
void for_each_touch_in(const b2World& world, const Sweep& sweep, const Counts& counts,
                       const Visit& visit) {
  const b2BroadPhase& broad_phase = world.GetContactManager().m_broadPhase;
  for_each_proxy_in(broad_phase, sweep.box(), [&](std::int32_t id) {
    const auto& proxy = *static_cast<const b2FixtureProxy*>(broad_phase.GetUserData(id));
    const b2Shape& shape = *proxy.fixture->GetShape();
    const b2Body& body = *proxy.fixture->GetBody();
    if (!may_touch(sweep, shape, proxy.childIndex, body.GetTransform(), 2 * b2_linearSlop) ||
        !counts(*proxy.fixture))
      return true;
    if (const auto touch = first_touch(sweep, shape, proxy.childIndex, standing_still(body)))
      visit(*touch, *proxy.fixture);
    return true;
  });
}

}  // namespace salvo
