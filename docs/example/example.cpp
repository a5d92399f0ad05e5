// Pooled crates and coasting shots, in a world that the game itself owns and steps.
#include <box2d/box2d.h>

#include <cstdio>
#include <salvo/flight/projectiles.hpp>
#include <salvo/pool/body_pool.hpp>

b2Body* make_crate(b2World& world) {
  b2BodyDef def;
  def.type = b2_dynamicBody;
  b2Body* crate = world.CreateBody(&def);
  b2PolygonShape box;
  box.SetAsBox(0.5F, 0.5F);
  crate->CreateFixture(&box, 5);
  return crate;
}

int main() {
  constexpr float step_s = 1.0F / 120;
  b2World world({0, -10});
  const b2BodyDef ground_def;
  b2Body* ground = world.CreateBody(&ground_def);
  b2EdgeShape edge;
  edge.SetTwoSided({-100, 0}, {100, 0});
  ground->CreateFixture(&edge, 0);

  salvo::BodyPool crates(world, {.size = 4, .factory = make_crate});
  salvo::Projectiles shots(world, {.step_s = step_s, .flight = salvo::Flight::coast});
  const salvo::KindId kind = shots.add_kind({.radius_m = 0.05F});

  // A coasting shot sees only the bodies that it is told of.
  shots.obstacles().add(*ground);
  const salvo::Handle crate = crates.acquire({.position = {30, 0.5F}});
  shots.obstacles().add(*crates.body(crate));
  crates.on_return([&](salvo::Handle, b2Body& body) { shots.obstacles().remove(body); });

  int crate_hits = 0;
  for (int step = 0; step < 600; ++step) {
    const float climb_m_s = 5 + 0.1F * static_cast<float>(step % 50);
    shots.fire({.kind = kind, .position = {0, 1}, .velocity = {20, climb_m_s}});
    shots.before_step(step_s);
    world.Step(step_s, 8, 3);
    shots.after_step();

    for (const salvo::Hit& hit : shots.hits()) {
      if (crates.loan_of(*hit.target) != crate || ++crate_hits != 10) continue;
      crates.release_later(crate);
      std::printf("the crate broke at step %d\n", step);
    }
    shots.clear_events();
    crates.after_step();  // Last, since it may destroy a body that a hit points to.
  }
  std::printf("%zu shots in the air; at most %u had a body at once\n", shots.live(),
              shots.pool().counters().peak_active);
}
