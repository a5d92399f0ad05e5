// Random scenes, each built from one seed, flown in each mode.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <cmath>

#include "flight/any.hpp"
#include "flight/obstacles/obstacle_set.hpp"
#include "flight/range.hpp"
#include "world/scene/names.hpp"
#include "world/sim/props.hpp"

namespace salvo {
namespace {

using test::any_point;
using test::any_seed;
using test::any_velocity;
using test::FiringRange;

/// The parameter is `hits_without_bodies`.
class EitherWayOfHitting : public testing::TestWithParam<bool> {
 public:
  static FiringRange range_for(Flight flight, b2Vec2 gravity = {0, -10}) {
    return {{.flight = flight, .pool = {.size = 8}, .hits_without_bodies = GetParam()}, gravity};
  }
};
using FlightModes = EitherWayOfHitting;
using Tunnelling = EitherWayOfHitting;
INSTANTIATE_TEST_SUITE_P(HitsWithoutBodies, FlightModes, testing::Bool());
INSTANTIATE_TEST_SUITE_P(HitsWithoutBodies, Tunnelling, testing::Bool());

ShotKind any_kind(Random& random, OnHit on_hit) {
  return {std::exp(random.between(std::log(0.005F), std::log(0.5F))),
          std::exp(random.between(-3, 3)), random.between(0, 1), random.between(0.5F, 2), on_hit};
}

b2Body& add_plank(FiringRange& range, Random& random, b2BodyType type) {
  const b2Vec2 position = any_point(random, 25);
  const b2Vec2 size{random.between(2, 12), random.between(0.01F, 0.2F)};
  return range.obstacle(
      test::add_box(range.world, type, position, size, random.between(0, b2_pi), 50));
}

void fire_volley(FiringRange& range, Random& random, OnHit on_hit, float reach_m, int count) {
  for (int i = 0; i < count; ++i) {
    const KindId kind = range.kind(any_kind(random, on_hit));
    const b2Vec2 position = any_point(random, reach_m);
    range.shots.fire({kind, position, any_velocity(random)});
  }
}

void assert_same_shots(const FiringRange& a, const FiringRange& b) {
  const auto others = b.live();
  RC_ASSERT(a.shots.counters().ended == b.shots.counters().ended);
  for (const auto& [id, shot] : a.live()) {
    RC_ASSERT(others.contains(id));
    RC_ASSERT(shot.position == others.at(id).position);
    RC_ASSERT(shot.velocity == others.at(id).velocity);
  }
}

TEST_P(FlightModes, FreeFlightIsTheSameToTheBitEvenAcrossSwitches) {
  EXPECT_TRUE(rc::check([] {
    const std::uint64_t seed = any_seed();
    Random choices(seed, 1);
    const b2Vec2 gravity = choices.between(0, 1) < 0.3F ? b2Vec2(0, 0) : any_point(choices, 60);
    FiringRange held = EitherWayOfHitting::range_for(Flight::held, gravity);
    FiringRange switching = EitherWayOfHitting::range_for(Flight::coast, gravity);
    for (FiringRange* range : {&held, &switching}) {
      Random random(seed);
      fire_volley(*range, random, OnHit::release, 400, 20);
      range->shots.fire({0, {0, 0}, {0.001F, 0}});  // Slow enough for Box2D to put to sleep.
    }
    for (int tick = 0; tick < 125; ++tick) {
      if (choices.between(0, 1) < 0.05F) {
        switching.shots.set_flight(switching.shots.flight() == Flight::held ? Flight::coast
                                                                            : Flight::held);
      }
      held.tick();
      switching.tick();
      assert_same_shots(held, switching);
    }
  }));
}

TEST_P(FlightModes, TheSameShotsEndOnStaticShapesOnTheSameTicks) {
  EXPECT_TRUE(rc::check([] {
    const std::uint64_t seed = any_seed();
    FiringRange held = EitherWayOfHitting::range_for(Flight::held);
    FiringRange coast = EitherWayOfHitting::range_for(Flight::coast);
    for (FiringRange* range : {&held, &coast}) {
      Random random(seed);
      for (int i = 0; i < 25; ++i) {
        add_plank(*range, random, b2_staticBody);
        b2CircleShape peg;
        peg.m_radius = random.between(0.005F, 1);
        b2Body& body = test::add_body(range->world, b2_staticBody, any_point(random, 25));
        body.CreateFixture(&peg, 0);
        range->obstacle(body);
      }
      fire_volley(*range, random, OnHit::release, 25, 100);
    }
    for (int tick = 0; tick < 40; ++tick) {
      held.tick();
      coast.tick();
      assert_same_shots(held, coast);
    }
    RC_ASSERT(held.ended(EndReason::hit) > 20U);
  }));
}

/// Whether a shot's centre went through the middle line of a plank, judged in the plank's own
/// frame.
bool crossed(const Shot& shot, const b2Body& plank, const Pose& before) {
  constexpr int slices = 16;
  const float half_length =
      static_cast<const b2PolygonShape*>(plank.GetFixtureList()->GetShape())->m_vertices[2].x;
  if (b2Distance(shot.position, plank.GetPosition()) > half_length + 5) return false;
  const auto seen_at = [&](int slice) {
    const float share = static_cast<float>(slice) / slices;
    const Pose pose = between(before, {plank.GetPosition(), plank.GetAngle()}, share);
    const b2Vec2 point = shot.previous_position + share * (shot.position - shot.previous_position);
    return b2MulT(b2Rot(pose.angle_rad), point - pose.position);
  };
  for (int slice = 0; slice < slices; ++slice) {
    const b2Vec2 from = seen_at(slice);
    const b2Vec2 to = seen_at(slice + 1);
    if (from.y * to.y >= 0) continue;
    // The slices only approximate the path, so a crossing at the very tip proves nothing.
    if (std::abs(from.x + (to.x - from.x) * from.y / (from.y - to.y)) < half_length - 0.05F)
      return true;
  }
  return false;
}

void assert_no_shot_crosses_a_plank(std::uint64_t seed) {
  for (const Flight flight : {Flight::held, Flight::coast, Flight::bulk}) {
    Random random(seed);
    FiringRange range = EitherWayOfHitting::range_for(flight);
    std::vector<b2Body*> planks;
    for (int i = 0; i < 12; ++i) {
      b2Body* plank = planks.emplace_back(
          &add_plank(range, random, i % 2 == 0 ? b2_kinematicBody : b2_dynamicBody));
      plank->SetLinearVelocity(any_velocity(random, i < 4 ? 110 : 15));
      plank->SetAngularVelocity(random.between(-8, 8));
    }
    fire_volley(range, random, OnHit::release, 25, 150);
    for (int tick = 0; tick < 30; ++tick) {
      std::vector<Pose> poses(planks.size());
      std::transform(planks.begin(), planks.end(), poses.begin(), [](b2Body* plank) {
        return Pose{plank->GetPosition(), plank->GetAngle()};
      });
      range.tick();
      for (const auto& [id, shot] : range.live()) {
        for (std::size_t i = 0; i < planks.size(); ++i) {
          if (crossed(shot, *planks[i], poses[i]))
            RC_FAIL(std::string(name_of(flight)) + " shot crossed");
        }
      }
    }
    RC_ASSERT(range.ended(EndReason::hit) > 0U);
  }
}

/// A closed ring of thin walls, `inner_m` from its centre.
b2Body& add_cage(FiringRange& range, Random& random, b2BodyType type, int walls, float inner_m) {
  b2Body& cage = test::add_body(range.world, type, {0, 0}, random.between(0, b2_pi));
  for (int i = 0; i < walls; ++i) {
    const float angle = 2 * b2_pi * static_cast<float>(i) / static_cast<float>(walls);
    b2PolygonShape wall;
    wall.SetAsBox(random.between(0.005F, 0.05F), 2 * inner_m, inner_m * b2Rot(angle).GetXAxis(),
                  angle);
    cage.CreateFixture(&wall, 500);
  }
  return range.obstacle(cage);
}

void assert_no_shot_escapes_a_cage(std::uint64_t seed) {
  constexpr float inner_m = 6;
  const int walls = 3 + static_cast<int>(seed % 5);
  for (const b2BodyType type : {b2_staticBody, b2_kinematicBody, b2_dynamicBody}) {
    for (const Flight flight : {Flight::held, Flight::coast, Flight::bulk}) {
      Random random(seed);
      FiringRange range = EitherWayOfHitting::range_for(flight);
      b2Body& cage = add_cage(range, random, type, walls, inner_m);
      cage.SetLinearVelocity(any_velocity(random, 40));
      cage.SetAngularVelocity(random.between(-3, 3));
      fire_volley(range, random, OnHit::bounce, 3, 12);
      for (int tick = 0; tick < 60; ++tick) {
        range.tick();
        for (const auto& [id, shot] : range.live()) {
          for (int i = 0; i < walls; ++i) {
            const b2Rot facing(2 * b2_pi * static_cast<float>(i) / static_cast<float>(walls));
            const float out_m = b2Dot(facing.GetXAxis(), cage.GetLocalPoint(shot.position));
            if (out_m >= inner_m)
              RC_LOG() << name_of(flight) << " shot left a cage of body type " << type << '\n';
            RC_ASSERT(out_m < inner_m);
          }
        }
      }
    }
  }
}

TEST_P(Tunnelling, NoShotCrossesAMovingPlankWithoutHittingIt) {
  EXPECT_TRUE(rc::check([] { assert_no_shot_crosses_a_plank(any_seed()); }));
}

TEST_P(Tunnelling, NoBouncingShotEscapesAThinCage) {
  EXPECT_TRUE(rc::check([] { assert_no_shot_escapes_a_cage(any_seed()); }));
}

TEST_P(Tunnelling, IsUndoneWhereBox2DAloneLetsABulletThrough) {
  EXPECT_NO_THROW(assert_no_shot_escapes_a_cage(16969858609454477330U));
}

TEST_P(Tunnelling, APlankThrownInMidStepDoesNotPassOverShotsBehindIt) {
  EXPECT_TRUE(rc::check([] {
    const std::uint64_t seed = any_seed();
    for (const OnHit on_hit : {OnHit::release, OnHit::bounce}) {
      for (const Flight flight : {Flight::held, Flight::coast, Flight::bulk}) {
        Random random(seed);
        FiringRange range = EitherWayOfHitting::range_for(flight, {0, 0});
        b2Body& plank =
            range.obstacle(test::add_box(range.world, b2_dynamicBody, {0, 0}, {0.05F, 8}, 0, 10));
        plank.SetFixedRotation(true);
        const KindId mote = range.kind({.radius_m = 0.03F, .density = 0.1F, .on_hit = on_hit});
        for (int i = 0; i < 6; ++i)
          range.shots.fire(
              {mote, {random.between(0.3F, 2), 1 + 0.4F * static_cast<float>(i)}, {0, 0}});
        const KindId hammer = range.kind({.radius_m = 0.5F, .density = 500});
        range.shots.fire({hammer, {random.between(-6, -4), -2}, {random.between(40, 120), 0}});
        range.tick(20);
        RC_ASSERT(plank.GetPosition().x > 5);
        RC_LOG() << name_of(flight) << ' ' << name_of(on_hit) << '\n';
        RC_ASSERT(range.shots.live() == (on_hit == OnHit::bounce ? 6U : 0U));
        for (const auto& [id, shot] : range.live())
          RC_ASSERT(shot.position.x > plank.GetPosition().x);
      }
    }
  }));
}

RC_GTEST_PROP(ClearanceGrid, NeverOverstatesTheDistanceToAShape, ()) {
  Random random(any_seed());
  const b2Vec2 origin = any_point(random, 9000);
  const b2Transform pose(origin, b2Rot(random.between(0, b2_pi)));
  b2PolygonShape shape;
  shape.SetAsBox(std::exp(random.between(-4, 6)), random.between(0.005F, 2));
  b2AABB box{};
  shape.ComputeAABB(&box, pose, 0);
  ClearanceGrid grid;
  grid.mark(box, &shape, pose);
  for (int i = 0; i < 300; ++i) {
    const b2Vec2 local =
        any_point(random, 4) + b2Vec2(random.between(-1, 1) * shape.m_vertices[2].x, 0);
    const float distance_m = b2Max(b2Abs(local) - shape.m_vertices[2], b2Vec2(0, 0)).Length();
    const b2Vec2 point = b2Mul(pose, local);
    RC_ASSERT(!grid.is_clear(point, distance_m));
  }
}

}  // namespace
}  // namespace salvo
