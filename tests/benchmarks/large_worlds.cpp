#include <box2d/box2d.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <salvo/flight/obstacles.hpp>
#include <salvo/flight/projectiles.hpp>
#include <string>
#include <vector>

#include "benchmarks/benchmarks.hpp"
#include "benchmarks/contest.hpp"
#include "support/random.hpp"

namespace salvo::benchmark {
namespace {

/// A game's own world, 5 km across and seen from above.
struct Landscape {
  explicit Landscape(Flight flight)
      : shots(world, {.bounds = {{-2500, -2500}, {2500, 2500}},
                      .flight = flight,
                      .hits_without_bodies = true}) {}

  b2Vec2 any_point(float reach_m) {
    const float x = random.between(-reach_m, reach_m);
    return {x, random.between(-reach_m, reach_m)};
  }
  b2Body& add_body(b2Vec2 position, const b2Shape& shape) {
    b2BodyDef def;
    def.position = position;
    b2Body& body = *world.CreateBody(&def);
    body.CreateFixture(&shape, 0);
    return body;
  }
  b2Body& add_square(b2Vec2 position, float side_m) {
    b2PolygonShape square;
    square.SetAsBox(side_m / 2, side_m / 2);
    return add_body(position, square);
  }
  /// Fires shots until this many are alive, a hundredth in a tick, each from somewhere in the
  /// middle `2 * reach_m`.
  void tick(std::size_t live, float reach_m, float speed_m_s) {
    shots.clear_events();
    while (shots.live() < live) {
      const b2Vec2 position = any_point(reach_m);
      shots.fire({kind, position, speed_m_s * b2Rot(random.between(0, 2 * b2_pi)).GetXAxis()});
      if (shots.counters().fired % (live / 100 + 1) == 0) break;  // So that they end in turn.
    }
    shots.before_step();
    world.Step(1.0F / 60, 8, 3);
    shots.after_step();
  }

  b2World world{{0, 0}};
  Projectiles shots;
  KindId kind = shots.add_kind({.radius_m = 0.1F, .lifetime_s = 5});
  Random random{1};
  Obstacle edited;
};

Runner runner_in(const std::shared_ptr<Landscape>& land, std::function<void()> tick) {
  return {std::move(tick), [land] { return land->shots.live(); }};
}

/// The shots stay within 300 m of the middle, and the rocks are over 300 m from any of them.
Runner among_distant_rocks(Flight flight, int rocks, bool are_obstacles = true) {
  const auto land = std::make_shared<Landscape>(flight);
  while (land->world.GetBodyCount() < rocks) {
    const b2Vec2 place = land->any_point(2490);
    if (std::max(std::abs(place.x), std::abs(place.y)) < 605) continue;
    b2Body& rock = land->add_square(place, land->random.between(1, 6));
    if (are_obstacles) land->shots.obstacles().add(rock);
  }
  return runner_in(land, [land] { land->tick(50'000, 200, 20); });
}

/// 20,000 blocks, close enough to share the grid's cells. An edit adds or removes one more.
Runner among_blocks(Flight flight, std::size_t live, bool edits) {
  const auto land = std::make_shared<Landscape>(flight);
  for (int i = 0; i < 20'000; ++i)
    land->shots.obstacles().add(land->add_square(land->any_point(250), 1));
  return runner_in(land, [land, live, edits, places = Random(2)]() mutable {
    if (land->edited) {
      land->edited.reset();
    } else if (edits) {
      const float x = places.between(-250, 250);
      land->edited = {land->shots.obstacles(), land->add_square({x, places.between(-250, 250)}, 1)};
    }
    land->tick(live, 250, 20);
  });
}

/// Platforms of eight tiles in a row, as a polygon for each tile or as a loop round them.
Runner in_tile_map(Flight flight, bool uses_chains) {
  constexpr int tiles = 8;
  const auto land = std::make_shared<Landscape>(flight);
  std::vector<b2Vec2> outline;
  for (int x = 0; x <= tiles; ++x) outline.emplace_back(x, 0);
  for (int x = tiles; x >= 0; --x) outline.emplace_back(x, 1);
  b2ChainShape loop;
  loop.CreateLoop(outline.data(), static_cast<int>(outline.size()));
  for (int x = -200; x < 200; x += 20) {
    for (int y = -200; y < 200; y += 10) {
      b2BodyDef def;
      def.position = b2Vec2(x + y % 20, y);
      b2Body& body = *land->world.CreateBody(&def);
      if (uses_chains) body.CreateFixture(&loop, 0);
      for (int tile = 0; !uses_chains && tile < tiles; ++tile) {
        b2PolygonShape square;
        square.SetAsBox(0.5F, 0.5F, b2Vec2(tile + 0.5F, 0.5F), 0);
        body.CreateFixture(&square, 0);
      }
      land->shots.obstacles().add(body);
    }
  }
  return runner_in(land, [land] { land->tick(20'000, 180, 20); });
}

const char* flight_label(Flight flight) {
  return flight == Flight::held ? "held" : flight == Flight::coast ? "coast" : "bulk";
}

void distant_scenery(Flight flight, Targets& targets) {
  const std::string name = std::string("5 km world, ") + flight_label(flight);
  Contest contest;
  const Entry& none = contest.add("no rocks", [&] { return among_distant_rocks(flight, 0); });
  // Box2D walks every body in each step, whatever Salvo does.
  const Entry& unknown = contest.add("5,000 rocks that only Box2D knows of",
                                     [&] { return among_distant_rocks(flight, 5000, false); });
  const Entry& rocks =
      contest.add("5,000 distant rocks", [&] { return among_distant_rocks(flight, 5000); });
  contest.run(name);
  targets.at_most(name + ": tick with 5,000 distant rocks over that with none",
                  median_ratio(rocks, none), 1.5);
  targets.at_most(name + ": the same, over that with rocks that only Box2D knows of",
                  median_ratio(rocks, unknown), 1.1);
}

void static_edits(Flight flight, std::size_t live, Targets& targets) {
  const std::string name = std::string("20,000 static bodies, ") + flight_label(flight);
  Contest contest;
  const Entry& still = contest.add("no edit", [&] { return among_blocks(flight, live, false); });
  const Entry& edited = contest.add("one added or removed each tick",
                                    [&] { return among_blocks(flight, live, true); });
  contest.run(name);
  targets.at_most(name + ": tick with an edit over one without", median_ratio(edited, still), 1.2);
}

void tile_maps(Flight flight, Targets& targets) {
  const std::string name = std::string("tile map, ") + flight_label(flight);
  Contest contest;
  const Entry& polygons = contest.add("polygons", [&] { return in_tile_map(flight, false); });
  const Entry& chains = contest.add("chains", [&] { return in_tile_map(flight, true); });
  contest.run(name);
  targets.at_most(name + ": tick with chains over that with polygons",
                  median_ratio(chains, polygons), 1.5);
}

}  // namespace

void large_worlds(Targets& targets) {
  Contest::print_header();
  static_edits(Flight::held, 200, targets);
  for (const Flight flight : {Flight::coast, Flight::bulk}) {
    static_edits(flight, 1000, targets);
    distant_scenery(flight, targets);
    tile_maps(flight, targets);
  }
}

}  // namespace salvo::benchmark
