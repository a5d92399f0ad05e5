#include "world/sim/refitter.hpp"

#include <algorithm>
#include <utility>

#include "world/earth/mesher.hpp"

namespace salvo {
namespace {

std::span<const b2Vec2> vertices_of(const b2PolygonShape& polygon) {
  return {polygon.m_vertices, static_cast<std::size_t>(polygon.m_count)};
}

}  // namespace

void Refitter::reserve() {
  polygons_.reserve(128);
  carried_.reserve(256);
}

void Refitter::add(const earth::Tile& tile, b2Vec2 offset) {
  // In square units, twice over. Box2D cannot find the centre of anything much smaller.
  constexpr std::int64_t least_twice_area = 1000;
  for (const earth::Piece& piece : tile.mesh.pieces) {
    if (earth::twice_area_of(piece.corners()) < least_twice_area) continue;
    std::array<b2Vec2, Polygon::max_corners> corners{};
    std::ranges::transform(piece.corners(), corners.begin(),
                           [&](earth::Point point) { return offset + in_metres(point); });
    polygons_.emplace_back().Set(corners.data(), piece.count);
  }
}

b2Vec2 Refitter::half_size() const {
  b2Vec2 half(0, 0);
  for (const b2PolygonShape& polygon : polygons_) {
    for (const b2Vec2 corner : vertices_of(polygon)) half = b2Max(half, b2Abs(corner));
  }
  return half;
}

bool Refitter::fit(b2Body& body, CallbackRef<const Prop&(b2Vec2)> prop_at) {
  machines_.forget(body);
  // Box2D finds the mass again for each fixture that goes, and may fail to for the last few.
  for (b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext())
    fixture->SetDensity(0);
  bool has_changed = false;
  for (b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr;) {
    b2Fixture& old = *std::exchange(fixture, fixture->GetNext());
    const auto same = std::ranges::find_if(polygons_, [&](const b2PolygonShape& polygon) {
      return std::ranges::equal(vertices_of(polygon),
                                vertices_of(*static_cast<const b2PolygonShape*>(old.GetShape())));
    });
    if (same != polygons_.end()) {
      polygons_.erase(same);
      continue;
    }
    carry_impulses_of(old);
    body.DestroyFixture(&old);
    has_changed = true;
  }
  for (const b2PolygonShape& polygon : polygons_)
    prop_at(body.GetWorldPoint(polygon.m_centroid)).add_fixture(body, polygon);
  has_changed |= !polygons_.empty();
  polygons_.clear();
  if (body.GetType() == b2_staticBody) return has_changed;

  const float density = prop_at(body.GetPosition()).def->density;
  for (b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext())
    fixture->SetDensity(density);
  body.ResetMassData();
  body.SetAwake(true);
  return has_changed;
}

void Refitter::carry_impulses_of(b2Fixture& fixture) {
  for (b2ContactEdge* edge = fixture.GetBody()->GetContactList(); edge != nullptr;
       edge = edge->next) {
    b2Contact& contact = *edge->contact;
    if ((contact.GetFixtureA() != &fixture && contact.GetFixtureB() != &fixture) ||
        !Props::number_of(*edge->other))
      continue;
    b2WorldManifold places{};
    contact.GetWorldManifold(&places);
    const b2Manifold& solved = *contact.GetManifold();
    for (int i = 0; i < solved.pointCount; ++i)
      carried_.push_back({edge->other, places.points[i], solved.points[i].normalImpulse,
                          solved.points[i].tangentImpulse});
  }
}

void Refitter::warm_start(b2Contact& contact) const {
  constexpr float same_place_m = 0.02F;
  if (carried_.empty()) return;
  b2WorldManifold places{};
  contact.GetWorldManifold(&places);
  b2Manifold& manifold = *contact.GetManifold();
  for (int i = 0; i < manifold.pointCount; ++i) {
    const auto old = std::ranges::find_if(carried_, [&](const Carried& one) {
      return (one.other == contact.GetFixtureA()->GetBody() ||
              one.other == contact.GetFixtureB()->GetBody()) &&
             b2Distance(one.point, places.points[i]) < same_place_m;
    });
    if (old == carried_.end()) continue;
    manifold.points[i].normalImpulse = old->normal_impulse;
    manifold.points[i].tangentImpulse = old->tangent_impulse;
  }
}

}  // namespace salvo
