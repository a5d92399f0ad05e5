// The walls and the ships' hulls. This is plain Box2D.
#pragma once

#include <box2d/box2d.h>

#include <array>
#include <cstdint>

/// Box2D's category bits. A team's shots leave its own ships out of their mask.
namespace category {
constexpr std::uint16_t wall = 1;
constexpr std::uint16_t player = 2;
constexpr std::uint16_t enemy = 4;
constexpr std::uint16_t shot = 8;
}  // namespace category

/// Clockwise, so that the chain's solid side faces inward.
inline const std::array<b2Vec2, 8> arena_corners{
    {{-19, -7}, {-19, 7}, {-15, 11}, {15, 11}, {19, 7}, {19, -7}, {15, -11}, {-15, -11}}};

inline void make_walls(b2World& world) {
  b2ChainShape chain;
  chain.CreateLoop(arena_corners.data(), arena_corners.size());
  b2FixtureDef fixture;
  fixture.shape = &chain;
  fixture.filter.categoryBits = category::wall;
  const b2BodyDef def;
  world.CreateBody(&def)->CreateFixture(&fixture);
}

inline b2Body& make_hull(b2World& world, b2Vec2 position, std::uint16_t team) {
  b2BodyDef def;
  def.type = b2_dynamicBody;
  def.position = position;
  def.linearDamping = 2;
  b2Body& hull = *world.CreateBody(&def);
  b2CircleShape circle;
  circle.m_radius = 0.6F;
  b2FixtureDef fixture;
  fixture.shape = &circle;
  fixture.density = 5;
  fixture.filter.categoryBits = team;
  hull.CreateFixture(&fixture);
  return hull;
}

/// The unit vector that points from one place to another.
inline b2Vec2 direction(b2Vec2 from, b2Vec2 to) {
  b2Vec2 way = to - from;
  way.Normalize();
  return way;
}

inline b2Vec2 heading(float angle_rad) {
  return b2Rot(angle_rad).GetXAxis();
}

inline b2AABB square_around(b2Vec2 centre, float reach_m) {
  return {centre - b2Vec2(reach_m, reach_m), centre + b2Vec2(reach_m, reach_m)};
}
