// A game that is built without RTTI, and has a contact filter and a listener of its own.
#include <box2d/box2d.h>

#include <cstdio>
#include <salvo/flight/projectiles.hpp>

namespace {

b2Fixture* make_wall(b2World& world, float x) {
  b2BodyDef def;
  def.position = {x, 0};
  b2PolygonShape box;
  box.SetAsBox(0.5F, 5);
  return world.CreateBody(&def)->CreateFixture(&box, 0);
}

struct CurtainFilter : b2ContactFilter {
  const b2Fixture* curtain = nullptr;
  bool ShouldCollide(b2Fixture* a, b2Fixture* b) override { return a != curtain && b != curtain; }
};

struct CountingListener : b2ContactListener {
  int contacts = 0;
  void BeginContact(b2Contact* /*contact*/) override { ++contacts; }
};

/// Fires through a curtain, which only the filter lets it pass, at a wall.
void shoot(const char* name, salvo::Flight flight) {
  CurtainFilter filter;
  CountingListener listener;
  b2World world({0, 0});
  world.SetContactFilter(&filter);
  world.SetContactListener(&listener);
  filter.curtain = make_wall(world, 5);
  const b2Fixture* wall = make_wall(world, 10);

  salvo::Projectiles shots(world, {.flight = flight});
  shots.add_all_obstacles();
  shots.fire({shots.add_kind({}), {0, 0}, {20, 0}});
  for (int step = 0; step < 60; ++step) {
    shots.before_step();
    world.Step(1.0F / 60, 8, 3);
    shots.after_step();
  }
  std::printf("%s: hit", name);
  for (const salvo::Hit& hit : shots.hits()) std::printf(hit.target == wall ? " wall" : " curtain");
  std::printf(", heard %d\n", listener.contacts);
}

}  // namespace

int main() {
  shoot("held", salvo::Flight::held);
  shoot("coast", salvo::Flight::coast);
  shoot("bulk", salvo::Flight::bulk);
}
