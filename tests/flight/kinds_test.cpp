#include <cmath>

#include "flight/every_flight.hpp"

namespace salvo::test {
namespace {

using Kinds = InEveryFlight;
INSTANTIATE_TEST_SUITE_P(, Kinds, every_way(), name_of_way);

constexpr std::uint16_t enemy_bit = 2;

TEST_P(Kinds, AngularDragIsBox2DsToTheBit) {
  const ShotHandle shot =
      shots.fire({.kind = add({.angular_drag = 2}), .velocity = {5, 0}, .spin_rad_s = 30});
  // It passes close enough to borrow a body, or to go to the solver and back.
  const Obstacle passed = box({2, 0.64F}, {1, 1}, b2_dynamicBody);
  tick(60);
  float spin_rad_s = 30;
  for (int i = 0; i < 60; ++i) spin_rad_s *= 1.0F / (1.0F + 1.0F / 60 * 2);
  EXPECT_EQ(shots.find(shot)->spin_rad_s, spin_rad_s);
}

TEST_P(Kinds, BounceOnlyAboveTheirOwnThreshold) {
  const Obstacle wall = box({1, 0}, {1, 40});
  auto rebound = [&, y = 0.0F](float threshold_m_s, float speed) mutable {
    const KindId ball =
        add({.restitution = 0.8F, .on_hit = OnHit::bounce, .bounce_threshold_m_s = threshold_m_s});
    const ShotHandle shot = shots.fire({ball, {0.2F, ++y}, {speed, 0}});
    tick(60);
    return -shots.find(shot)->velocity.x / speed;
  };
  EXPECT_NEAR(rebound(5, 4), 0, 0.05);
  EXPECT_NEAR(rebound(5, 6), 0.8, 0.02);
  EXPECT_NEAR(rebound(0.1F, 0.5F), 0.8, 0.02);
}

TEST_P(Kinds, PierceEachBodyOnceAndEndOnTheOneAfter) {
  const KindId bolt = add({.pierce_count = 2});
  for (const float speed : {3.0F, 110.0F}) {
    std::vector<Obstacle> row;
    row.reserve(4);
    for (int i = 0; i < 4; ++i)
      row.push_back(box({1 + 0.4F * static_cast<float>(i), 0}, {0.1F, 2}, b2_dynamicBody));
    b2CircleShape second_fixture;
    second_fixture.m_radius = 0.04F;
    row[0].body().CreateFixture(&second_fixture, 1);
    row[0].refresh();
    std::vector<b2Vec2> path;
    EXPECT_TRUE(shots.predict({bolt, {0, 0}, {speed, 0}}, path));
    hits.clear();
    shots.fire({.kind = bolt, .velocity = {speed, 0}, .user_data = 8});
    run(60);
    ASSERT_EQ(hits.size(), 3U) << speed;
    for (std::uint32_t i = 0; i < 3; ++i) {
      EXPECT_EQ(hits[i].target->GetBody(), &row[i].body());
      EXPECT_EQ(hits[i].pierced_before, i);
      EXPECT_EQ(hits[i].pierces, i < 2);
      EXPECT_EQ(hits[i].shot.user_data, 8U);
      EXPECT_EQ(row[i].body().GetLinearVelocity(), b2Vec2(0, 0));
    }
    EXPECT_EQ(endings.back().reason, EndReason::hit);
    EXPECT_NEAR(endings.back().shot.position.x, 1.65, 0.02);
    EXPECT_NEAR(path.back().x, 1.65, 0.02);
  }
}

TEST_P(Kinds, AWallStopsAPiercingShotUnlessItWasSpentFirst) {
  const Obstacle first = box({0.4F, 0}, {0.1F, 9}, b2_kinematicBody, enemy_bit);
  const Obstacle second = box({0.8F, 0}, {0.1F, 9}, b2_kinematicBody, enemy_bit);
  const Obstacle wall = box({1.3F, 0}, {0.2F, 9});
  const Obstacle sheltered = box({1.7F, 0}, {0.1F, 9}, b2_kinematicBody, enemy_bit);
  shots.fire({add({.pierce_count = 5, .pierced_categories = enemy_bit}), {0, 0}, {115, 0}});
  run(2);
  ASSERT_EQ(hits.size(), 3U);
  EXPECT_EQ(hits[2].target->GetBody(), &wall.body());
  EXPECT_EQ(hits[2].pierced_before, 2U);

  hits.clear();
  shots.fire({add({.pierce_count = 1, .pierced_categories = enemy_bit}), {0, 0}, {115, 0}});
  run(2);
  ASSERT_EQ(hits.size(), 2U);
  EXPECT_NEAR(endings.back().shot.position.x, 0.65, 0.02);
  EXPECT_EQ(ended(EndReason::hit), 2U);
}

TEST_P(Kinds, APiercingShotFollowsItsBounceAndHitsNothingTwice) {
  const Obstacle left = box({-3, 0}, {1, 9});
  const Obstacle right = box({3, 0}, {1, 9});
  const Obstacle near_wall = box({2.2F, 0}, {0.1F, 9}, b2_kinematicBody, enemy_bit);
  const Obstacle behind = box({-1, 0}, {0.1F, 9}, b2_kinematicBody, enemy_bit);
  const KindId bolt = add({.restitution = 1,
                           .on_hit = OnHit::bounce,
                           .pierce_count = 9,
                           .pierced_categories = enemy_bit});
  shots.fire({bolt, {1.5F, 0}, {110, 0}});
  run(1);
  ASSERT_EQ(hits.size(), 2U);
  EXPECT_TRUE(hits[0].pierces);
  run(30);
  EXPECT_EQ(std::ranges::count_if(hits, &Hit::pierces), 2);
}

TEST_P(Kinds, ABodyThatRunsOverAPiercingShotIsHit) {
  const Obstacle runner = box({-9, 0}, {0.2F, 2}, b2_kinematicBody);
  runner.body().SetLinearVelocity({100, 0});
  shots.fire({add({.pierce_count = 1})});
  run(20);
  EXPECT_EQ(hits.size(), 1U);
  EXPECT_EQ(shots.live(), 1U);
}

TEST_P(Kinds, PiercingShotsThatMeetOthersHitThem) {
  for (const std::optional<Flight> flight :
       {std::optional<Flight>(), std::optional(Flight::held)}) {
    shots.fire({kind({.filter = b2Filter(), .flight = flight}), {2, 0}});
    shots.fire({kind({.filter = b2Filter(), .pierce_count = 3}), {0, 0}, {9, 0}});
    run(30);
    EXPECT_EQ(shots.live(), 0U);
  }
}

TEST(TeamFilters, MakeShotsMeetOrPassAlikeInEveryFlight) {
  for (const Flight flight : {Flight::held, Flight::coast, Flight::bulk}) {
    for (const bool is_fresh : {true, false}) {
      FiringRange range(flight, {0, 0});
      const KindId kind =
          range.kind({.filter = is_fresh ? b2Filter() : passing_other_shots(4, 0xFFFF)});
      range.shots.fire({kind, {-1, 0}, {5, 0}});
      range.shots.fire({kind, {1, 0}, {-5, 0}});
      range.tick(30);
      EXPECT_EQ(range.ended(EndReason::hit), is_fresh ? 2U : 0U);
    }
  }
}

}  // namespace
}  // namespace salvo::test
