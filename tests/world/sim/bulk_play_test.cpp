#include <gmock/gmock.h>

#include "helpers/landscapes.hpp"

namespace salvo {
namespace {

/// A cannon at the origin that fires a kind of these keys at one speed.
std::string gun_of(const std::string& keys, float speed) {
  return fmt::format(
      "gravity = [0, 0]\n[projectile.a]\nradius = 0.2\ndensity = 4\n{}\n"
      "[cannon]\nposition = [0, 0]\nprojectile = 'a'\nspeed = {}\n",
      keys, speed);
}

float damage_of_one_shot(const std::string& keys, float speed, const char* body, Flight flight) {
  test::Arena arena(gun_of(keys, speed) + test::body("steel", {3, 0.2F}, {0.5F, 1}, body),
                    {.flight = flight});
  arena.click({9, 0}, 60);
  return arena.prop(0).damage;
}

TEST(BulkPlay, AHitDoesTheDamageThatAHeldOneDoes) {
  for (const char* keys : {"", "damage = 3", "on_hit = 'bounce'\nrestitution = 0.5",
                           "on_hit = 'bounce'\nhits_projectiles = true"}) {
    for (const char* body : {"static", "dynamic"}) {
      SCOPED_TRACE(fmt::format("{} on {}", keys, body));
      const float held = damage_of_one_shot(keys, 20, body, Flight::held);
      EXPECT_GT(held, 5);
      EXPECT_NEAR(damage_of_one_shot(keys, 20, body, Flight::bulk), held, 0.1F * held);
      EXPECT_EQ(damage_of_one_shot(keys, 1.8F, body, Flight::bulk), 0);
    }
  }
}

TEST(BulkPlay, APileDoesNoDamageToWhatItRestsOn) {
  test::Arena arena(
      test::sand_and_water() + test::tank(2, "wood") + test::fill_of("sand", {-2, 0}, {2, 4}),
      test::in_bulk);
  arena.run(120);
  for (const Prop& prop : arena.simulation.props()) EXPECT_EQ(prop.damage, 0);
}

TEST(BulkPlay, DragAndGravityScaleActAlikeInEveryMode) {
  const auto shot_after = [](const std::string& keys, Flight flight) {
    test::Arena arena("wind = 1\n[projectile.a]\nradius = 0.5\n" + keys +
                          "[[shot]]\nprojectile = 'a'\nposition = [0, 0]\n",
                      {.flight = flight});
    arena.run(120);
    return test::shots_in(arena.simulation).at(0);
  };
  for (const Flight flight : {Flight::held, Flight::coast, Flight::bulk}) {
    const Shot shot = shot_after("drag = 5\ngravity_scale = -0.5\n", flight);
    EXPECT_NEAR(shot.velocity.y, 1, 0.01F);  // The terminal speed.
    EXPECT_NEAR(shot.velocity.x, 4 / b2_pi / 5, 0.01F);
  }
}

TEST(BulkPlay, FrictionMakesASlidingShotRollInEveryMode) {
  for (const Flight flight : {Flight::held, Flight::coast, Flight::bulk}) {
    for (const float friction : {0.0F, 1.0F}) {
      test::Arena arena(
          fmt::format("[projectile.a]\nradius = 0.2\non_hit = 'bounce'\nfriction = {}\n[cannon]\n"
                      "position = [0, -0.75]\nprojectile = 'a'\nspeed = 6\n",
                      friction) +
              test::ground(),
          {.flight = flight});
      arena.click({9, -0.75F}, 90);
      EXPECT_NEAR(test::shots_in(arena.simulation).at(0).velocity.x, friction > 0 ? 4 : 6, 0.1F);
    }
  }
}

TEST(BulkPlay, SandFollowsThePoolBetweenBulkAndHeld) {
  test::Arena arena(test::sand_and_water() + test::tank(1) +
                    test::fill_of("sand", {-1, 0}, {1, 1}));
  const std::size_t live = arena.simulation.shots().live();
  for (const Flight flight : {Flight::bulk, Flight::coast, Flight::bulk, Flight::held}) {
    arena.simulation.apply(flight);
    arena.run(5);
    EXPECT_EQ(arena.simulation.shots().live(), live);
    EXPECT_EQ(arena.simulation.shots().in_bulk(), flight == Flight::bulk ? live : 0);
    EXPECT_EQ(arena.simulation.pool().bodies().active_count(), flight == Flight::bulk ? 0 : live);
  }
}

TEST(BulkPlay, ABlastWakesAndThrowsOnlyTheSandInItsReach) {
  test::Arena arena(
      test::sand_and_water() + test::tank(15) + test::fill_of("sand", {-15, 0}, {15, 0.6F}),
      test::in_bulk);
  arena.run(240);
  ASSERT_EQ(arena.simulation.shots().grains_awake(), 0U);
  arena.simulation.apply(UseHand{HandAction::blast, {-12, 0.05F}});
  arena.run(3);
  std::size_t thrown = 0;
  for (const Shot& shot : test::shots_in(arena.simulation)) {
    thrown += shot.velocity.Length() > 5 ? 1 : 0;
    EXPECT_TRUE(shot.position.x < 10 || shot.velocity.Length() < 0.1F);
  }
  EXPECT_GT(thrown, 50U);
}

TEST(BulkPlay, ThePlayersShotsLandOnAScenesOwnSandInEveryMode) {
  std::string lines = test::sand_and_water() + test::tank(2) +
                      test::fill_of("sand", {-2, 0}, {2, 2}) +
                      "[projectile.a]\nradius = 0.4\non_hit = 'bounce'\n"
                      "[cannon]\nposition = [0, 6]\nprojectile = 'a'\nspeed = 1\n";
  lines.insert(lines.find("radius"), "flight = 'bulk'\n");
  for (const Flight flight : {Flight::held, Flight::coast, Flight::bulk}) {
    test::Arena arena(lines, {.flight = flight});
    arena.click({0, 0}, 90);
    float height_m = 0;
    arena.simulation.shots().for_each({.kind = 2},
                                      [&](const Shot& shot) { height_m = shot.position.y; });
    EXPECT_GT(height_m, 1.8F) << name_of(flight);
  }
}

TEST(BulkPlay, BoltsPierceAndShellsBurstWithoutBodies) {
  test::Arena bolt("gravity = [0, 0]\n" + test::cannon_with("bolt") + test::body("wood", {6, 0}) +
                       test::body("wood", {9, 0}),
                   test::in_bulk);
  bolt.click({50, 0}, 30);
  EXPECT_EQ(bolt.count(Event::Type::broke), 2);

  test::Arena cluster(
      "bounds = [[-500, -500], [500, 500]]\n" + test::cannon_with("cluster") + test::ground(),
      test::in_bulk);
  cluster.click({10, 10}, 20);
  cluster.click({10, 10}, 330);
  EXPECT_EQ(cluster.count(Event::Type::burst), 1);
  EXPECT_EQ(cluster.count(Event::Type::blast), 12);
  EXPECT_EQ(bolt.acquired() + cluster.acquired(), 0U);
}

TEST(BulkPlay, ALevelCanBeWon) {
  test::Arena arena(test::cannon_with("cannonball", 1) + test::ground() +
                        test::body("target", {6, -0.48F}) + "[level]\n",
                    test::in_bulk);
  arena.click({100, 0}, 200);
  EXPECT_EQ(arena.simulation.level()->outcome(), Outcome::won);
}

TEST(BulkPlay, ALevelDoesNotWaitForAFuseWithNoEnd) {
  test::Arena arena(
      gun_of("on_hit = 'bounce'\nlifetime = inf\nblast = { radius = 1, power = 1 }", 0) +
      "ammo = { a = 1 }\n" + test::body("target", {20, 0}) + "[level]\n");
  arena.click({1, 0}, 100);
  EXPECT_EQ(arena.simulation.level()->outcome(), Outcome::lost);
}

void pour(test::Arena& arena, const char* what, b2Vec2 at, int ticks) {
  arena.simulation.apply(test::pour_of(arena.scene, what, at));
  arena.run(ticks);
  arena.simulation.apply(UseHand{HandAction::let_go, at});
}

std::string pouring_tank(const std::string& more) {
  return "view = [[-24, -2], [24, 20]]\n" + more + test::tank(2);
}

TEST(Pouring, AddsItsKindsOnlyWhenUsedAndStopsWhenLetGo) {
  test::Arena arena(pouring_tank(""));
  EXPECT_EQ(arena.simulation.kinds().size(), 1U);
  pour(arena, "sand", {0, 5}, 0);
  arena.run(60);
  EXPECT_EQ(arena.simulation.shots().live(), 69U);  // A disc of 2.5 m.
  pour(arena, "water", {0, 5}, 30);
  const std::size_t poured = arena.simulation.shots().in_bulk();
  EXPECT_GT(poured, 2 * 69U + 60);
  arena.run(20);
  EXPECT_EQ(arena.simulation.shots().in_bulk(), poured);
  EXPECT_EQ(arena.simulation.kinds().at(0).name, "cannonball");
  EXPECT_TRUE(arena.simulation.kinds().at(2).liquid);
}

TEST(Pouring, StopsInsideABodyAndOnceBuried) {
  test::Arena arena(pouring_tank(""));
  arena.simulation.apply(SetBrush{0.5F});
  pour(arena, "sand", {0, -0.5F}, 10);
  arena.simulation.apply(SetBrush{SetBrush::usual_width_m});
  EXPECT_EQ(arena.simulation.shots().counters().fired, 0U);
  pour(arena, "sand", {0, 1}, 200);
  EXPECT_LT(arena.simulation.shots().live(), 150U);
}

TEST(Pouring, ThePlayersShotsLandOnTheSandInEveryMode) {
  for (const Flight flight : {Flight::held, Flight::coast, Flight::bulk}) {
    test::Arena arena(pouring_tank("[projectile.a]\nradius = 0.4\non_hit = 'bounce'\n[cannon]\n"
                                   "position = [0, 7]\nprojectile = 'a'\nspeed = 1\n"),
                      {.flight = flight});
    pour(arena, "sand", {0, 4}, 60);
    arena.run(50);
    arena.click({0, 0}, 90);
    float height_m = 0;
    arena.simulation.shots().for_each({.kind = 0},
                                      [&](const Shot& shot) { height_m = shot.position.y; });
    EXPECT_GT(height_m, 1.4F) << name_of(flight);
  }
}

TEST(Pouring, HarmsNothingAndIsThrownByAGrenade) {
  test::Arena arena(
      pouring_tank("[projectile.a]\nradius = 0.2\nblast = { radius = 4, power = 200 }\n"
                   "[cannon]\nposition = [0, 7]\nprojectile = 'a'\n") +
      test::body("glass", {0, 0.3F}, {1, 0.5F}));
  pour(arena, "sand", {0, 5}, 60);
  arena.run(90);
  EXPECT_EQ(arena.prop(3).damage, 0);
  arena.click({0, 0}, 0);
  for (int tick = 0; tick < 60 && arena.count(Event::Type::blast) == 0; ++tick) arena.run(1);
  const std::vector<Shot> shots = test::shots_in(arena.simulation);
  EXPECT_GT(std::count_if(shots.begin(), shots.end(),
                          [](const Shot& shot) { return shot.velocity.Length() > 5; }),
            50);
}

}  // namespace
}  // namespace salvo
