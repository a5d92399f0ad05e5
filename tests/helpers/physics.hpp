#pragma once

#include <box2d/box2d.h>

#include <functional>
#include <ostream>

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest's name
inline void PrintTo(const b2Vec2& vector, std::ostream* out) {
  *out << '(' << vector.x << ", " << vector.y << ')';
}

namespace salvo::test {

inline void step(b2World& world, int steps = 1) {
  for (int i = 0; i < steps; ++i) world.Step(1.0F / 60, 8, 3);
}

inline b2Body& add_body(b2World& world, b2BodyType type, b2Vec2 position, float angle_rad = 0) {
  b2BodyDef def;
  def.type = type;
  def.position = position;
  def.angle = angle_rad;
  return *world.CreateBody(&def);
}

inline b2Body& add_box(b2World& world, b2BodyType type, b2Vec2 position, b2Vec2 size,
                       float angle_rad = 0, float density = 1) {
  b2Body& body = add_body(world, type, position, angle_rad);
  b2PolygonShape box;
  box.SetAsBox(size.x / 2, size.y / 2);
  body.CreateFixture(&box, density);
  return body;
}

class Listener : public b2ContactListener {
 public:
  void BeginContact(b2Contact* contact) override {
    ++begun;
    if (on_begin) on_begin(*contact);
  }
  void EndContact(b2Contact* contact) override {
    if (on_end) on_end(*contact);
  }

  int begun = 0;
  std::function<void(b2Contact&)> on_begin;
  std::function<void(b2Contact&)> on_end;
};

}  // namespace salvo::test
