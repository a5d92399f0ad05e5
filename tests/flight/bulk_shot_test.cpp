// One bulk shot at a time, against the laws of mechanics and against Box2D.
#include <gtest/gtest.h>

#include "flight/sandpit.hpp"

namespace salvo {
namespace {

using test::gravity_m_s2;
using test::Sandpit;

/// The parameter is whether the shot meets other shots, since another solver moves those that do.
class OneBulkShot : public testing::TestWithParam<bool> {
 protected:
  static ShotKind ball(float friction = 0.6F, float restitution = 0) {
    ShotKind kind = test::sand_kind(friction);
    kind.restitution = restitution;
    if (!GetParam()) kind.filter = passing_other_shots();
    return kind;
  }
  static Shot only_shot(const Sandpit& pit) { return pit.live().at(0); }
};
INSTANTIATE_TEST_SUITE_P(MeetsShots, OneBulkShot, testing::Bool());

TEST_P(OneBulkShot, FliesAsAHeldOneDoesToTheBit) {
  Sandpit bulk;
  Sandpit held;
  held.shots.set_flight(Flight::held);
  for (Sandpit* pit : {&bulk, &held}) {
    ShotKind kind = ball();
    kind.drag = 0.3F;
    kind.gravity_scale = 0.7F;
    pit->shots.set_wind({0.4F, 0});
    pit->shots.fire({pit->kind(kind), {1, 2}, {30, 40}});
    pit->tick(200);
  }
  EXPECT_EQ(only_shot(bulk).position, only_shot(held).position);
  EXPECT_EQ(bulk.shots.pool().counters().acquired, 0U);
}

TEST_P(OneBulkShot, BouncesToItsRestitutionSquaredOfTheHeight) {
  for (const float restitution : {0.5F, 0.8F, 1.0F}) {
    Sandpit pit;
    pit.floor();
    pit.shots.fire({pit.kind(ball(0.6F, restitution)), {0, 5.1F}, {0, 0}});
    pit.tick(62);
    float highest_m = 0;
    for (int tick = 0; tick < 65; ++tick) {
      pit.tick();
      highest_m = std::max(highest_m, only_shot(pit).position.y - 0.1F);
    }
    EXPECT_NEAR(highest_m, 5 * restitution * restitution, 0.1F);
  }
}

TEST_P(OneBulkShot, AnElasticOneNeverClimbs) {
  Sandpit pit;
  pit.floor();
  pit.shots.fire({pit.kind(ball(0.6F, 1)), {0, 2}, {0, 0}});
  float highest_m = 0;
  for (int tick = 0; tick < 3600; ++tick) {
    pit.tick();
    highest_m = std::max(highest_m, only_shot(pit).position.y);
  }
  EXPECT_LT(highest_m, 2.05F);
}

TEST_P(OneBulkShot, SlidesUntilItRollsAtTwoThirdsOfItsSpeedAndRaisesNoEvents) {
  Sandpit pit;
  pit.floor();
  pit.shots.fire({pit.kind(ball()), {0, 0.106F}, {6, 0}});
  pit.tick(5);
  for (int tick = 0; tick < 90; ++tick) {
    pit.tick();
    ASSERT_TRUE(pit.shots.hits().empty());
  }
  EXPECT_NEAR(only_shot(pit).velocity.x, 4, 0.02F);
  EXPECT_NEAR(only_shot(pit).spin_rad_s, -40, 0.2F);
}

TEST_P(OneBulkShot, RollsDownARoughSlopeAndSlidesDownASmoothOne) {
  const b2Rot slope(0.5F);
  for (const float friction : {0.6F, 0.1F}) {
    Sandpit pit(gravity_m_s2 * b2Vec2(slope.s, -slope.c));
    pit.floor(friction);
    pit.shots.fire({pit.kind(ball(friction)), {0, 0.106F}, {0, 0}});
    pit.tick(120);
    const float share = std::max(2 * slope.s / 3, slope.s - friction * slope.c);
    EXPECT_NEAR(only_shot(pit).velocity.x, 2 * gravity_m_s2 * share, 0.05F);
  }
}

TEST_P(OneBulkShot, GlancesOffEveryKindOfShapeAsAHeldOneDoes) {
  b2CircleShape circle;
  circle.m_radius = 3;
  b2PolygonShape polygon;
  polygon.SetAsBox(4, 1, {0, 0}, 0.3F);
  b2EdgeShape edge;
  edge.SetTwoSided({-4, -1}, {4, 1});
  b2ChainShape chain;
  const std::array<b2Vec2, 4> corners{{{4, 2}, {2, 0}, {-2, -1}, {-4, 0}}};
  chain.CreateChain(corners.data(), corners.size(), {5, 2}, {-5, 0});
  for (const b2Shape* shape : std::array<const b2Shape*, 4>{&circle, &polygon, &edge, &chain}) {
    Sandpit bulk({0, 0});
    Sandpit held({0, 0});
    held.shots.set_flight(Flight::held);
    for (Sandpit* pit : {&bulk, &held}) {
      b2Body& body = test::add_body(pit->world, b2_staticBody, {0, 0});
      body.CreateFixture(shape, 0);
      pit->obstacle(body);
      pit->shots.fire({pit->kind(ball(0.3F, 0.6F)), {1, 8}, {0, -20}});
      pit->tick(30);
    }
    EXPECT_LT(b2Distance(only_shot(bulk).velocity, only_shot(held).velocity), 0.2F);
    EXPECT_NEAR(only_shot(bulk).spin_rad_s, only_shot(held).spin_rad_s, 1);
  }
}

TEST_P(OneBulkShot, RollsOverTheSeamsOfATiledFloor) {
  Sandpit pit;
  for (int tile = -1; tile < 40; ++tile)
    pit.wall({static_cast<float>(tile), -1}, {static_cast<float>(tile + 1), 0});
  pit.shots.fire({pit.kind(ball(0.6F, 0.5F)), {0, 0.106F}, {15, 0}});
  float highest_m = 0;
  for (int tick = 0; tick < 150; ++tick) {
    pit.tick();
    highest_m = std::max(highest_m, only_shot(pit).position.y);
  }
  EXPECT_LT(highest_m, 0.11F);
  EXPECT_NEAR(only_shot(pit).velocity.x, 10, 0.1F);
}

TEST_P(OneBulkShot, SpinsACrateAsAHeldOneDoes) {
  std::vector<std::pair<b2Vec2, float>> results;
  for (const Flight flight : {Flight::bulk, Flight::held}) {
    Sandpit pit({0, 0});
    pit.shots.set_flight(flight);
    const b2Body& crate = pit.crate({-0.5F, -0.5F}, {0.5F, 0.5F}, 1);
    pit.shots.fire({pit.kind(ball(0.3F, 0.5F)), {-3, 0.3F}, {20, 0}});
    pit.tick(20);
    results.emplace_back(crate.GetLinearVelocity(), crate.GetAngularVelocity());
  }
  EXPECT_LT(b2Distance(results[0].first, results[1].first), 0.05F);
  EXPECT_NEAR(results[0].second, results[1].second, 0.1F);
}

TEST_P(OneBulkShot, IsBattedAtTwiceTheSpeedOfAKinematicBody) {
  Sandpit pit({0, 0});
  pit.obstacle(pit.box(b2_kinematicBody, {-5, -1}, {-4.9F, 1})).SetLinearVelocity({30, 0});
  pit.shots.fire({pit.kind(ball(0.3F, 1)), {0, 0}, {0, 0}});
  pit.tick(20);
  EXPECT_NEAR(only_shot(pit).velocity.x, 60, 0.1F);
}

TEST_P(OneBulkShot, EndsOnItsFirstHitWhichNamesTheShapeAndTheImpulse) {
  Sandpit pit({0, 0});
  const b2Body& wall = pit.obstacle(pit.box(b2_staticBody, {2, -1}, {3, 1}));
  ShotKind kind = ball();
  kind.on_hit = OnHit::release;
  pit.shots.fire({pit.kind(kind), {0, 0}, {50, 0}});
  pit.tick(3);
  ASSERT_EQ(pit.shots.hits().size(), 1U);
  const Hit& hit = pit.shots.hits()[0];
  EXPECT_EQ(hit.target, wall.GetFixtureList());
  EXPECT_LT(b2Distance(hit.point, {2, 0}), 0.01F);
  EXPECT_NEAR(hit.impulse, 50 * kind.mass_kg(), 0.01F);
  EXPECT_EQ(pit.ended(EndReason::hit), 1U);
}

TEST_P(OneBulkShot, ExpiresOnTimeEvenAtRest) {
  Sandpit pit;
  pit.floor();
  ShotKind kind = ball();
  kind.lifetime_s = 2;
  pit.shots.fire({pit.kind(kind), {0, 0.2F}, {0, 0}});
  pit.tick(119);
  EXPECT_EQ(pit.shots.live(), 1U);
  pit.tick();
  EXPECT_EQ(pit.ended(EndReason::expired), 1U);
}

TEST_P(OneBulkShot, KeepsRollingAcrossSwitchesOfFlight) {
  Sandpit pit;
  pit.floor();
  pit.shots.fire({pit.kind(ball()), {0, 0.106F}, {6, 0}});
  for (const Flight flight : {Flight::bulk, Flight::held, Flight::bulk, Flight::coast}) {
    pit.shots.set_flight(flight);
    pit.tick(30);
    EXPECT_EQ(pit.active(), flight == Flight::bulk ? 0U : 1U);
    EXPECT_NEAR(only_shot(pit).velocity.x, 4, 0.05F);
  }
}

TEST(TwoBulkShots, SwapVelocitiesInAnElasticCollisionAtAnySpeed) {
  for (const float speed : {2.0F, 30.0F, 119.0F}) {
    Sandpit pit({0, 0});
    ShotKind kind = test::sand_kind(0, 0.02F);
    kind.restitution = 1;
    const KindId ball = pit.kind(kind);
    pit.shots.fire({ball, {-0.2F * speed, 0}, {speed, 0}});
    pit.shots.fire({ball, {0.1F * speed, 0}, {-0.5F * speed, 0}});
    pit.tick(30);
    EXPECT_NEAR(pit.live().at(0).velocity.x / speed, -0.5F, 0.001F);
    EXPECT_NEAR(pit.live().at(1).velocity.x / speed, 1, 0.001F);
  }
}

}  // namespace
}  // namespace salvo
