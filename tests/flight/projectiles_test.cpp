#include <gtest/gtest.h>

#include "flight/range.hpp"
#include "support/allocations.hpp"
#include "world/scene/names.hpp"

namespace salvo {
namespace {

using test::add_box;
using test::FiringRange;

class EitherFlight : public testing::TestWithParam<Flight> {
 protected:
  FiringRange range{GetParam()};
};

INSTANTIATE_TEST_SUITE_P(Projectiles, EitherFlight, testing::Values(Flight::held, Flight::coast),
                         [](const auto& test) { return std::string(name_of(test.param)); });

TEST_P(EitherFlight, AShotLivesThreeSecondsByDefault) {
  range.shots.fire({range.kind({}), {0, 0}, {1, 15}});
  range.tick(179);
  EXPECT_EQ(range.live().at(0).age_ticks, 179U);
  range.tick();
  EXPECT_EQ(range.shots.live(), 0U);
  EXPECT_EQ(range.ended(EndReason::expired), 1U);
}

TEST_P(EitherFlight, AShotEndsOutsideTheBounds) {
  range.shots.fire({range.kind({}), {497.5F, 0}, {60, 0}});
  range.tick(2);
  EXPECT_EQ(range.shots.live(), 1U);
  range.tick();
  EXPECT_EQ(range.ended(EndReason::left_bounds), 1U);
}

TEST_P(EitherFlight, AHitIsReportedWithItsPlaceAndTarget) {
  b2Body& wall = range.obstacle(add_box(range.world, b2_staticBody, {1, 0}, {0.2F, 10}));
  range.shots.fire({range.kind({}), {0, 0}, {100, 0}});
  range.tick();
  ASSERT_EQ(range.shots.hits().size(), 1U);
  const Hit& hit = range.shots.hits()[0];
  EXPECT_EQ(hit.target, wall.GetFixtureList());
  EXPECT_NEAR(hit.point.x, 0.9F, 0.02F);
  EXPECT_EQ(hit.normal, b2Vec2(-1, 0));
  EXPECT_EQ(hit.shot.velocity.x, 100);
  EXPECT_EQ(range.ended(EndReason::hit), 1U);
}

TEST_P(EitherFlight, TwoTargetsOnTheTickOfExpiryGiveOneRelease) {
  for (const float x : {-0.55F, 0.55F})
    range.obstacle(add_box(range.world, b2_dynamicBody, {x, 0}, {1, 1}));
  const KindId kind = range.kind({.lifetime_s = 1.0F / 60});
  range.shots.fire({kind, {0, 0}, {0, 0}});
  range.tick();
  EXPECT_EQ(range.shots.endings().size(), 1U);
  EXPECT_EQ(range.shots.pool().counters().released, 1U);
  EXPECT_EQ(range.shots.pool().bodies().stale_releases(), 0U);

  range.shots.set_flight(Flight::held);
  range.shots.fire({kind, {10, 0}, {0, 0}});
  range.shots.fire({kind, {20, 0}, {0, 0}});
  const auto loans = range.shots.pool().bodies().active();
  EXPECT_NE(range.shots.pool().body(loans[0]), range.shots.pool().body(loans[1]));
}

TEST_P(EitherFlight, AShotThatEndsOnACratePushesIt) {
  range.world.SetGravity({0, 0});
  const b2Body& crate = range.obstacle(add_box(range.world, b2_dynamicBody, {10, 0}, {1, 1}));
  range.shots.fire({range.kind({.radius_m = 0.2F, .density = 8}), {0, 0}, {50, 0}});
  range.tick(30);
  const float mass = 8 * b2_pi * 0.04F;
  EXPECT_NEAR(crate.GetLinearVelocity().x, 50 * mass / (mass + 1), 0.01F);
}

TEST_P(EitherFlight, ThePredictionIsTheFlight) {
  range.obstacle(add_box(range.world, b2_staticBody, {20, 0}, {1, 40}, 0.3F));
  const KindId kind = range.kind({.radius_m = 0.3F, .density = 7});
  std::vector<b2Vec2> path;
  ASSERT_TRUE(range.shots.predict({kind, {0, 0}, {17, 9}}, path));
  range.shots.fire({kind, {0, 0}, {17, 9}});
  for (std::size_t i = 0; i + 1 < path.size(); ++i) {
    ASSERT_EQ(range.live().at(0).position, path[i]);
    range.tick();
  }
  ASSERT_EQ(range.shots.hits().size(), 1U);
  EXPECT_LT(b2Distance(range.shots.hits()[0].shot.position, path.back()), 0.001F);
}

TEST_P(EitherFlight, AimingAgainThroughTheSameWallsAllocatesNothing) {
  for (const float x : {5.0F, 10.0F, 15.0F})
    range.obstacle(add_box(range.world, b2_staticBody, {x, 0}, {1, 40}));
  const ShotDef bolt{range.kind({.pierce_count = 2}), {0, 0}, {60, 0}};
  std::vector<b2Vec2> path;
  ASSERT_TRUE(range.shots.predict(bolt, path));
  const std::uint64_t allocations_before = allocations_so_far();
  ASSERT_TRUE(range.shots.predict(bolt, path));
  EXPECT_EQ(allocations_so_far(), allocations_before);
  EXPECT_NEAR(path.back().x, 14.4F, 0.1F);
}

TEST_P(EitherFlight, AKindThatHitsOtherShotsKeepsItsBody) {
  const KindId kind = range.shots.add_kind({.filter = {}, .flight = Flight::held});
  range.shots.fire({kind, {-5, 0}, {30, 0}});
  range.shots.fire({kind, {5, 0}, {-30, 0}});
  range.tick(5);
  EXPECT_EQ(range.active(), 2U);
  range.tick(10);
  EXPECT_EQ(range.ended(EndReason::hit), 2U);
}

TEST(Projectiles, ACoastingShotBorrowsABodyToBounceAndGivesItBack) {
  FiringRange range(Flight::coast);
  range.obstacle(add_box(range.world, b2_staticBody, {0, -1}, {100, 2}));
  range.shots.fire({range.kind({.restitution = 0.9F, .on_hit = OnHit::bounce}), {0, 5}, {1, -10}});
  range.tick(45);
  EXPECT_GT(range.live().at(0).velocity.y, 0);
  EXPECT_EQ(range.shots.pool().counters().acquired, 1U);
  EXPECT_EQ(range.active(), 0U);
}

TEST(Projectiles, ACoastingShotThatCanGetNoBodyEndsInFrontOfTheWall) {
  FiringRange range(Flight::coast, {0, 0}, {.size = 0, .overflow = Overflow::drop});
  range.obstacle(add_box(range.world, b2_staticBody, {10, 0}, {0.02F, 10}));
  range.shots.fire({range.kind({.on_hit = OnHit::bounce}), {0, 0}, {120, 0}});
  while (range.shots.live() > 0) range.tick();
  EXPECT_EQ(range.ended(EndReason::starved), 1U);
  EXPECT_LT(range.shots.endings()[0].shot.position.x, 10);
}

TEST(Projectiles, SwitchingToHeldWithTooFewBodiesLosesNoShot) {
  FiringRange range(Flight::coast, {0, 0}, {.size = 3, .overflow = Overflow::recycle});
  const KindId kind = range.kind({});
  for (int i = 0; i < 10; ++i) range.shots.fire({kind, {static_cast<float>(i), 0}, {0, 1}});
  range.shots.set_flight(Flight::held);
  range.tick(5);
  EXPECT_EQ(range.shots.live(), 10U);
  EXPECT_EQ(range.active(), 3U);
}

TEST(Projectiles, ShotsPastTheLiveLimitAreDropped) {
  b2World world({0, 0});
  Projectiles shots(world, {.flight = Flight::coast, .max_live = 2});
  const KindId kind = shots.add_kind({});
  for (int i = 0; i < 5; ++i) EXPECT_EQ(static_cast<bool>(shots.fire({kind})), i < 2);
  EXPECT_EQ(shots.counters().dropped, 3U);
}

TEST(Projectiles, TheWorldsOwnListenerStillHearsContacts) {
  b2World world({0, 0});
  test::Listener listener;
  world.SetContactListener(&listener);
  add_box(world, b2_staticBody, {0, 0}, {1, 1});
  Projectiles shots(world, {});
  shots.fire({shots.add_kind({}), {0, 0.5F}, {0, 0}});
  test::step(world);
  EXPECT_EQ(listener.begun, 1);
}

}  // namespace
}  // namespace salvo
