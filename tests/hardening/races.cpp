// Steps every sort of shot that threads share, for ThreadSanitizer to watch. It fails by itself if
// the threads change the result.
#include <box2d/box2d.h>

#include <algorithm>
#include <cstdio>
#include <memory>
#include <salvo/flight/projectiles.hpp>
#include <vector>

#include "world/history/snapshots.hpp"
#include "world/sim/thread_pool.hpp"
#include "world/sim/threads.hpp"

namespace salvo {
namespace {

void add_box(b2World& world, Projectiles& shots, b2BodyType type, b2Vec2 position, b2Vec2 half) {
  b2BodyDef def;
  def.type = type;
  def.position = position;
  b2Body& body = *world.CreateBody(&def);
  b2PolygonShape box;
  box.SetAsBox(half.x, half.y);
  body.CreateFixture(&box, 1);
  shots.obstacles().add(body);
}

void fire_block(Projectiles& shots, const ShotKind& kind, float left_m, int rows) {
  const KindId id = shots.add_kind(kind);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < 200; ++column) {
      const b2Vec2 place(static_cast<float>(column) + 0.5F * static_cast<float>(row % 2),
                         0.87F * static_cast<float>(row) + 0.6F);
      shots.fire({id, b2Vec2(left_m, 0) + 0.2F * place, {1, -3}});
    }
  }
}

std::vector<b2Vec2> positions_after_steps(const Scheduler& scheduler) {
  b2World world({0, -10});
  Projectiles shots(world,
                    {.flight = Flight::bulk, .hits_without_bodies = true, .scheduler = scheduler});
  add_box(world, shots, b2_staticBody, {0, -1}, {200, 1});
  for (const float x : {-20.0F, 20.0F, 70.0F})
    add_box(world, shots, b2_dynamicBody, {x, 3.4F}, {1, 0.5F});
  b2Filter solid;
  solid.maskBits = 1;
  fire_block(shots, {.on_hit = OnHit::bounce, .filter = solid}, -40, 16);
  fire_block(shots, {.on_hit = OnHit::bounce, .filter = solid, .liquid = true}, 0.2F, 16);
  b2Filter only_bodies;
  only_bodies.categoryBits = 2;
  only_bodies.maskBits = 1;
  fire_block(shots, {.restitution = 0.5F, .on_hit = OnHit::bounce, .filter = only_bodies}, 50, 50);
  fire_block(shots, {.filter = only_bodies, .flight = Flight::coast}, -100, 50);
  for (int step = 0; step < 20; ++step) {
    shots.clear_events();
    shots.before_step();
    world.Step(1.0F / 60, 8, 3);
    shots.after_step();
  }
  std::vector<b2Vec2> positions;
  shots.for_each([&](const Shot& shot) { positions.push_back(shot.position); });
  return positions;
}

/// Many threads allocate and release in one arena, between a snapshot and its restoring.
bool arena_is_shared_safely() {
  const Threads threads(4);
  Arena arena;
  Snapshots snapshots(arena);
  std::unique_ptr<std::vector<std::vector<int>>> lists;
  const auto grow = [&](std::size_t part) {
    for (int i = 0; i < 1000; ++i) (*lists)[part] = std::vector<int>((*lists)[part].size() + 1);
  };
  const auto in_arena = [&](const auto& work) {
    const Arena::Scope scope(&arena);
    work();
  };
  in_arena([&] { lists = std::make_unique<std::vector<std::vector<int>>>(64); });
  const Snapshot start = snapshots.take();
  for (int round = 0; round < 3; ++round) {
    snapshots.restore(start);
    in_arena([&] { threads.scheduler()(lists->size(), Task(grow)); });
  }
  const bool is_right = std::ranges::all_of(*lists, [&](const std::vector<int>& list) {
    return list.size() == 1000 && arena.size_of(list.data()) > 0;
  });
  in_arena([&] { lists.reset(); });
  return is_right && arena.is_empty();
}

}  // namespace
}  // namespace salvo

int main() {
  salvo::ThreadPool pool(4);
  const auto threaded = salvo::positions_after_steps(
      [&](std::size_t parts, salvo::Task task) { pool.run(parts, task); });
  if (pool.workers() > 0 && threaded == salvo::positions_after_steps({}) &&
      salvo::arena_is_shared_safely())
    return 0;
  std::fputs("The threads were not used, or changed the result.\n", stderr);
  return 1;
}
