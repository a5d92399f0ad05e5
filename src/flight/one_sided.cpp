#include "flight/one_sided.hpp"

#include <box2d/b2_body.h>
#include <box2d/b2_fixture.h>

#include <cmath>

#include "flight/sweep.hpp"

namespace salvo {

namespace {

/// Whether the other body is moving out of the front of an edge or a chain.
bool is_leaving_one_sided(const b2Contact& contact, bool was_passing) {
  // Box2D puts an edge or a chain first.
  const b2Fixture& edge = *contact.GetFixtureA();
  const b2Body& wall = *edge.GetBody();
  const b2Body& shot = *contact.GetFixtureB()->GetBody();
  const b2PolygonShape side = flat_polygon(*edge.GetShape(), contact.GetChildIndexA());
  const b2Vec2 velocity =
      shot.GetLinearVelocity() - wall.GetLinearVelocityFromWorldPoint(shot.GetWorldCenter());
  // One that only rests on the front must stay in contact, or a blow could knock it through.
  constexpr float least_speed_from_rest_m_s = 0.1F;
  const float height_m =
      b2Dot(side.m_normals[0], wall.GetLocalPoint(shot.GetWorldCenter()) - side.m_vertices[0]);
  const bool is_sunk = height_m < contact.GetFixtureB()->GetShape()->m_radius;
  return b2Dot(wall.GetWorldVector(side.m_normals[0]), velocity) >
         (is_sunk || was_passing ? 0 : least_speed_from_rest_m_s);
}

}  // namespace

Passage let_out_of_one_sided(b2Contact& contact, const b2Manifold& old_manifold, bool begins) {
  if (!is_one_sided(*contact.GetFixtureA()->GetShape())) return Passage::none;
  // A contact has no room for user data, so a passing one is given an impulse of minus zero. That
  // pushes nothing, and Box2D's solver never leaves it.
  const bool was_passing =
      old_manifold.pointCount > 0 && std::signbit(old_manifold.points[0].normalImpulse);
  if (!begins && !was_passing) return Passage::none;
  const bool passes = is_leaving_one_sided(contact, was_passing);
  contact.GetManifold()->points[0].normalImpulse = passes ? -0.0F : 0.0F;
  if (!passes) return was_passing ? Passage::turned_back : Passage::none;
  contact.SetEnabled(false);
  return Passage::passing;
}

}  // namespace salvo
