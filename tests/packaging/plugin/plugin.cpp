// A game's plugin that holds the library, and offers one function.
#include <box2d/box2d.h>

#include <salvo/flight/projectiles.hpp>

extern "C" [[gnu::visibility("default")]] std::size_t fire_one() {
  b2World world({0, -10});
  salvo::Projectiles shots(world, {.flight = salvo::Flight::bulk});
  shots.fire({.kind = shots.add_kind({})});
  shots.before_step();
  world.Step(1.0F / 60, 8, 3);
  shots.after_step();
  return shots.live();
}
