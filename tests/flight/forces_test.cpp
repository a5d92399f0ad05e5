#include <cmath>

#include "flight/every_flight.hpp"
#include "support/random.hpp"

namespace salvo::test {
namespace {

using UnderForces = InEveryFlight;
INSTANTIATE_TEST_SUITE_P(, UnderForces, every_way(), name_of_way);

TEST_P(UnderForces, AShotKeepsACircularOrbitWithKeplersPeriod) {
  shots.set_fields({.wells = {{.radius_m = 5, .pull_m_s2 = 40}}});
  // At twice the radius the pull is 10 m/s², so an orbit takes 2π seconds at 10 m/s.
  const ShotHandle shot = shots.fire({add({.lifetime_s = 99}), {10, 0}, {0, 10}});
  for (int i = 0; i < 5 * 377; ++i) {
    tick();
    ASSERT_NEAR(shots.find(shot)->position.Length(), 10, 0.1);
  }
  EXPECT_LT(b2Distance(shots.find(shot)->position, {10, 0}), 0.1);
}

TEST_P(UnderForces, FieldsActOnlyWithinTheirReach) {
  const KindId pellet = add();
  shots.set_fields({.wells = {{.centre = {0, 50}, .range_m = 5}},
                    .winds = {{.area = {{-9, -1}, {9, 1}}, .wind = {0.1F, 0}}}});
  const ShotHandle blown = shots.fire({pellet, {0, 0}});
  const ShotHandle calm = shots.fire({pellet, {0, 44}});
  const ShotHandle centred = shots.fire({pellet, {0, 50}});
  tick(60);
  EXPECT_NEAR(shots.find(blown)->velocity.x, 0.02 / shots.kind(pellet).mass_kg(), 1e-4);
  EXPECT_EQ(shots.find(calm)->velocity, b2Vec2(0, 0));
  EXPECT_EQ(shots.find(centred)->velocity, b2Vec2(0, 0));
}

TEST_P(UnderForces, AHomingShotTurnsAtItsRateKeepsItsSpeedAndCatchesARunner) {
  const Obstacle runner = box({-20, 0}, {1, 1}, b2_kinematicBody);
  runner.body().SetLinearVelocity({0, 4});
  const KindId missile = add({.lifetime_s = 9, .homing_rad_s = 3});
  const ShotHandle shot = shots.fire({.kind = missile, .velocity = {15, 0}, .target = runner.id()});
  run(30);
  const b2Vec2 velocity = shots.find(shot)->velocity;
  EXPECT_NEAR(std::abs(std::atan2(velocity.y, velocity.x)), 1.5, 0.01);
  EXPECT_NEAR(velocity.Length(), 15, 0.001);
  run(200);
  EXPECT_EQ(hits.size(), 1U);
}

TEST_P(UnderForces, AHomingShotFliesOnWithoutItsTargetAndTakesAnother) {
  Obstacle target = box({0, 90});
  const ShotHandle shot = shots.fire({.kind = add({.lifetime_s = 9, .homing_rad_s = 3}),
                                      .velocity = {15, 0},
                                      .target = target.id()});
  run(10);
  target.reset();
  const Obstacle another = box({0, -20});
  const b2Vec2 velocity = shots.find(shot)->velocity;
  run(10);
  EXPECT_EQ(shots.find(shot)->velocity, velocity);
  EXPECT_FALSE(shots.target_of(shot));
  EXPECT_TRUE(shots.set_target(shot, another.id()));
  EXPECT_EQ(shots.target_of(shot), another.id());
  EXPECT_FALSE(shots.set_target(shots.fire({add(), {50, 50}}), another.id()));
  run(200);
  EXPECT_EQ(hits.size(), 1U);
}

TEST_P(UnderForces, EveryFlightAndPredictionAgreeWithHeldToTheBit) {
  FiringRange held(Flight::held, {1, -3});
  world.SetGravity({1, -3});
  const Obstacle target = box({300, 300});
  const Obstacle held_target(held.shots.obstacles(),
                             add_box(held.world, b2_staticBody, {300, 300}, {1, 1}));
  const Fields fields{.wells = {{{0, 0}, 4, 30}, {{40, 10}, 2, -50, 30}},
                      .winds = {{{{-60, -20}, {10, 30}}, {0.3F, -0.1F}}}};
  for (Projectiles* each : {&shots, &held.shots}) {
    each->set_wind({0.01F, 0.02F});
    each->set_fields(fields);
  }
  Random random(9);
  std::vector<std::vector<b2Vec2>> paths;
  for (const float homing_rad_s : {0.0F, 0.7F}) {
    const ShotKind def{.radius_m = 0.02F,
                       .density = 30,
                       .drag = 0.1F,
                       .gravity_scale = 1.3F,
                       .homing_rad_s = homing_rad_s};
    const KindId kind = add(def);
    held.kind(def);
    for (int i = 0; i < 21; ++i) {  // Whole groups of lanes, and a remainder.
      ShotDef shot{.kind = kind,
                   .position = {random.between(-90, 90), random.between(-90, 90)},
                   .velocity = {random.between(-30, 30), random.between(-30, 30)},
                   .target = target.id()};
      shots.predict(shot, paths.emplace_back());
      shots.fire(shot);
      shot.target = held_target.id();
      held.shots.fire(shot);
    }
  }
  tick(120);
  held.tick(120);
  const auto expected = held.live();
  ASSERT_EQ(live().size(), 42U);
  for (const auto& [id, shot] : live()) {
    EXPECT_EQ(shot.position, expected.at(id).position) << id;
    EXPECT_EQ(shot.velocity, expected.at(id).velocity) << id;
    EXPECT_EQ(shot.position, paths[id].at(120)) << id;
  }
}

TEST_P(UnderForces, ASleepingShotWakesWhenTheyChange) {
  world.SetGravity({0, -10});
  const Obstacle ground = box({0, -0.6F}, {400, 1});
  const KindId ball = add({.lifetime_s = 99, .on_hit = OnHit::bounce});
  for (const bool by_well : {false, true}) {
    shots.set_wind({0, 0});
    const ShotHandle shot = shots.fire({ball});
    tick(120);
    if (by_well) {
      shots.set_fields({.wells = {{{20, 0}, 20, 5}}});
    } else {
      shots.set_wind({1, 0});
    }
    tick(60);
    EXPECT_GT(shots.find(shot)->position.x, 1);
    shots.end_all();
  }
}

TEST(SandInAWell, SettlesOnAPlanetAndSleeps) {
  FiringRange range(Flight::bulk, {0, 0});
  b2Body& planet = add_body(range.world, b2_staticBody, {0, 0});
  b2CircleShape ball;
  ball.m_radius = 3;
  planet.CreateFixture(&ball, 0)->SetFriction(0.8F);
  range.obstacle(planet);
  range.shots.set_fields({.wells = {{{0, 0}, 3, 15}}});
  const KindId sand = range.kind(
      {.lifetime_s = 99, .on_hit = OnHit::bounce, .filter = b2Filter(), .friction = 0.6F});
  Random random(4);
  for (int i = 0; i < 400; ++i)
    range.shots.fire(
        {sand, random.between(3.5F, 7) * b2Rot(random.between(0, 6.28F)).GetXAxis(), {0, 0}});
  range.tick(600);
  EXPECT_EQ(range.shots.live(), 400U);
  EXPECT_EQ(range.shots.grains_awake(), 0U);
  range.shots.for_each([](const Shot& shot) { EXPECT_NEAR(shot.position.Length(), 3.7, 0.62); });
}

}  // namespace
}  // namespace salvo::test
