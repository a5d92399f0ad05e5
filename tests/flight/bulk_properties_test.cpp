// Random crowds of bulk shots, each built from one seed.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <array>
#include <numeric>

#include "flight/any.hpp"
#include "flight/sandpit.hpp"
#include "support/allocations.hpp"

namespace salvo {
namespace {

using test::any_point;
using test::any_seed;
using test::any_velocity;
using test::Sandpit;

/// Loose, sand or liquid, of any size that a crowd is likely to have.
ShotKind any_bulk_kind(Random& random) {
  const float radius_m = std::exp(random.between(std::log(0.03F), std::log(0.3F)));
  const float density = std::exp(random.between(-1.5F, 1.5F));
  const std::uint64_t sort = random.bits() % 3;
  if (sort == 0) return test::water_kind(radius_m, density);
  ShotKind kind = test::sand_kind(random.between(0, 1), radius_m, density);
  kind.restitution = random.between(0, 1);
  if (sort == 1) kind.filter = passing_other_shots();
  return kind;
}

void scatter(Sandpit& pit, Random& random, int count, float reach_m, float top_speed) {
  for (int kinds = 0; kinds < 2; ++kinds) {
    const KindId kind = pit.kind(any_bulk_kind(random));
    for (int i = 0; i < count / 2; ++i) {
      const b2Vec2 position = any_point(random, reach_m);
      pit.shots.fire({kind, position, any_velocity(random, top_speed)});
    }
  }
}

/// A square of thin polygons, two-sided edges or a chain, `half_m` from its centre.
b2Body& add_drum(Sandpit& pit, Random& random, b2BodyType type, float half_m) {
  b2Body& drum = test::add_body(pit.world, type, {0, 0});
  const std::array<b2Vec2, 4> corners{
      {{-half_m, -half_m}, {-half_m, half_m}, {half_m, half_m}, {half_m, -half_m}}};
  // Edges and chains have no mass.
  const std::uint64_t sort = type == b2_dynamicBody ? 0 : random.bits() % 3;
  b2ChainShape loop;
  loop.CreateLoop(corners.data(), corners.size());
  if (sort == 2) drum.CreateFixture(&loop, 0);
  for (std::size_t i = 0; sort != 2 && i < corners.size(); ++i) {
    const b2Vec2 next = corners.at((i + 1) % corners.size());
    b2EdgeShape edge;
    edge.SetTwoSided(corners.at(i), next);
    b2PolygonShape plank;
    plank.SetAsBox(0.005F, half_m, 0.5F * (corners.at(i) + next),
                   static_cast<float>(i) * b2_pi / 2);
    drum.CreateFixture(sort == 0 ? static_cast<b2Shape*>(&plank) : &edge, random.between(20, 2000));
  }
  return pit.obstacle(drum);
}

void assert_none_escapes_a_drum(std::uint64_t seed) {
  constexpr float half_m = 2.5F;
  for (const b2BodyType type : {b2_staticBody, b2_kinematicBody, b2_dynamicBody}) {
    Random random(seed);
    Sandpit pit;
    b2Body& drum = add_drum(pit, random, type, half_m);
    drum.SetLinearVelocity(any_velocity(random, 40));
    drum.SetAngularVelocity(random.between(-6, 6));
    scatter(pit, random, 60, 2, 120);
    for (int tick = 0; tick < 16; ++tick) {
      pit.tick();
      const float furthest_m = pit.most_of([&](const Shot& shot) {
        const b2Vec2 local = b2Abs(drum.GetLocalPoint(shot.position));
        return std::max(local.x, local.y);
      });
      if (furthest_m >= half_m) RC_LOG() << "body type " << type << ", tick " << tick << '\n';
      RC_ASSERT(furthest_m < half_m);
    }
  }
}

RC_GTEST_PROP(BulkCrowd, NeverEscapesAThinDrumThatFliesAndTurns, ()) {
  assert_none_escapes_a_drum(any_seed());
}

RC_GTEST_PROP(BulkCrowd, IsNeverCrushedThroughAThinWall, ()) {
  Random random(any_seed());
  Sandpit pit;
  add_drum(pit, random, b2_staticBody, 1.5F);
  scatter(pit, random, 40, 1.2F, 1);
  const b2BodyType type = random.bits() % 2 == 0 ? b2_kinematicBody : b2_dynamicBody;
  b2Body& press = pit.box(type, {-2, 1.3F}, {2, 6}, 500);
  b2Filter filter;
  filter.groupIndex = -1;  // It passes through the drum.
  for (b2Body* body = pit.world.GetBodyList(); body != nullptr; body = body->GetNext()) {
    for (b2Fixture* part = body->GetFixtureList(); part != nullptr; part = part->GetNext())
      part->SetFilterData(filter);
  }
  const float speed = std::exp(random.between(1.5F, 4.7F));
  pit.obstacle(press).SetLinearVelocity({0, -speed});
  for (int tick = 0; tick < 50; ++tick) {
    pit.tick();
    if (press.GetPosition().y < 0) press.SetLinearVelocity({0, 0});
    RC_ASSERT(pit.count_in({-1.5F, -1.5F}, {1.5F, 1.5F}) == 40);
  }
}

RC_GTEST_PROP(BulkCrowd, ConservesMomentumWithBodies, ()) {
  Random random(any_seed());
  Sandpit pit({0, 0});
  for (const b2Vec2 corner : {b2Vec2(-3.5F, -1), b2Vec2(2.5F, -1), b2Vec2(-1, 2.5F)}) {
    b2Body& crate = pit.crate(corner, corner + b2Vec2(1, 2), std::exp(random.between(-1, 3)));
    crate.SetLinearVelocity(-random.between(0, 3) * crate.GetPosition());
    crate.SetAngularVelocity(random.between(-3, 3));
  }
  scatter(pit, random, 60, 2, 8);
  const b2Vec2 before = pit.momentum();
  const double carried =
      pit.sum_of([&](const Shot& shot) { return pit.mass_of(shot) * shot.velocity.Length(); });
  for (int tick = 0; tick < 30; ++tick) {
    pit.tick();
    // A grain that is pinched between two crates can squirt out at Box2D's top speed, and lose the
    // rest.
    RC_PRE(pit.top_speed() < 119);
  }
  RC_ASSERT(b2Distance(pit.momentum(), before) < 0.001 * carried + 0.002);
}

/// Sand, water and loose shots, enough for several threads, round a paddle and under a crate.
void stir(Sandpit& pit) {
  pit.tank(40);
  pit.obstacle(pit.box(b2_kinematicBody, {18, 1}, {22, 1.2F})).SetAngularVelocity(2);
  pit.crate({5, 4.1F}, {7, 6}, 1);
  ShotKind loose = test::sand_kind();
  loose.filter = passing_other_shots();
  const std::array kinds{pit.kind(test::sand_kind()), pit.kind(test::water_kind()),
                         pit.kind(loose)};
  for (const KindId kind : kinds) pit.shots.reserve_bulk(kind, 3000);
  pit.shots.reserve_events(4096);
  pit.fill(kinds[0], {0, 0}, {17, 4});
  pit.fill(kinds[1], {23, 0}, {40, 5});
  pit.fill(kinds[2], {0, 5}, {40, 8});
}

TEST(BulkCrowd, IsTheSameToTheBitInAnyOrderOfWorkAndWithAnyInstructions) {
  std::size_t most_parts = 0;
  const Scheduler backwards = [&](std::size_t parts, Task task) {
    most_parts = std::max(most_parts, parts);
    while (parts > 0) task(--parts);
  };
  Sandpit usual;
  Sandpit other({0, -10}, {.instructions = Instructions::portable, .scheduler = backwards});
  for (Sandpit* pit : {&usual, &other}) {
    stir(*pit);
    pit->tick(60);
  }
  EXPECT_GT(most_parts, 2U);
  const auto others = other.live();
  for (const auto& [id, shot] : usual.live()) {
    ASSERT_EQ(shot.position, others.at(id).position);
    ASSERT_EQ(shot.velocity, others.at(id).velocity);
  }
}

TEST(BulkCrowd, AllocatesNothingOnceUnderWay) {
  Sandpit pit;
  stir(pit);
  pit.tick(2);
  const std::uint64_t before = allocations_so_far();
  pit.tick(120);
  EXPECT_EQ(allocations_so_far() - before, 0U);
}

}  // namespace
}  // namespace salvo
