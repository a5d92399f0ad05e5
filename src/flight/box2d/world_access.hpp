// Queries of a world, and what Box2D 2.4 has no public call for: its listeners, its broad-phase,
// its allocator, and which stage a step has reached. A newer Box2D would need these written again.
#pragma once

#include <box2d/b2_contact.h>
#include <box2d/b2_contact_manager.h>
#include <box2d/b2_fixture.h>
#include <box2d/b2_world.h>
#include <box2d/b2_world_callbacks.h>

#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "flight/geometry/sweep.hpp"

namespace salvo {

/// The unit vector against gravity, or along y if there is none.
inline b2Vec2 up_in(const b2World& world) {
  b2Vec2 up = -world.GetGravity();
  return up.Normalize() > 0 ? up : b2Vec2(0, 1);
}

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

/// The world's b2ContactListener or b2ContactFilter.
template <class Interface>
Interface* installed(const b2World& world) {
  if constexpr (std::is_same_v<Interface, b2ContactFilter>) {
    return world.GetContactManager().m_contactFilter;
  } else {
    return world.GetContactManager().m_contactListener;
  }
}

/// The one that every world starts with, which goes by filter bits alone.
inline const b2ContactFilter* default_contact_filter() {
  static const b2ContactFilter* const filter = b2ContactManager().m_contactFilter;
  return filter;
}

/// Box2D has no way to reserve, but its allocator keeps every block that it has once handed out.
inline void reserve_contacts(b2World& world, std::size_t count) {
  b2BlockAllocator& allocator = *world.GetContactManager().m_allocator;
  std::vector<void*> contacts(count);
  for (void*& contact : contacts) contact = allocator.Allocate(sizeof(b2Contact));
  for (void* contact : contacts) allocator.Free(contact, sizeof(b2Contact));
}

/// Which stage a step has reached, told from the order of its callbacks. b2World::Step updates all
/// contacts (PreSolve) and solves them (PostSolve). Then, for each swept impact in turn, it updates
/// the contacts round it (PreSolve) and solves those (PostSolve).
class StepStage {
 public:
  enum Stage : std::uint8_t { updating, solving, sweeping, first_of_impact, rest_of_impact };

  /// Each gives the stage that the callback belongs to.
  Stage on_pre_solve() { return stage_ = stage_ == updating ? updating : sweeping; }
  Stage on_post_solve() {
    if (stage_ == updating || stage_ == solving) return stage_ = solving;
    return stage_ = stage_ == sweeping ? first_of_impact : rest_of_impact;
  }

 private:
  Stage stage_ = updating;
};

}  // namespace salvo
