// Sand and water in scenes. tests/flight has their physics.
#include <gtest/gtest.h>

#include "helpers/landscapes.hpp"

namespace salvo {
namespace {

/// The lowest and the highest centre of the dynamic bodies, after some seconds of a case.
std::pair<float, float> heights_in(const std::string& name, int seconds) {
  test::Arena arena(test::case_lines(name));
  arena.run(seconds * ticks_per_second);
  std::vector<float> heights;
  for (const Prop& prop : arena.simulation.props()) {
    if (prop.body->GetType() == b2_dynamicBody) heights.push_back(prop.pose().position.y);
  }
  return {std::ranges::min(heights), std::ranges::max(heights)};
}

TEST(GrainsInScenes, WoodFloatsWhereverItLay) {
  for (const std::string place : {"corner", "sand", "stack"})
    EXPECT_GT(heights_in("wood-stays-sunk-" + place, 10).first, 3.7) << place;
}

TEST(GrainsInScenes, WoodFloatsInShallowWaterAndIsAfloatWhenItSleeps) {
  for (const float x : {0.0F, 3.735F}) {
    test::Arena arena(test::body("wood", {x, 0.265F}, {0.5F, 0.5F}) + test::basin(4) +
                      test::fill_of("water", {-4, 0}, {4, 0.8F}));
    ASSERT_TRUE(test::runs_to_sleep(arena.simulation, 60)) << x;
    EXPECT_GT(arena.prop(0).pose().position.y, 0.45F) << x;
  }
}

TEST(GrainsInScenes, WoodRisesWithWaterThatOnlyDrips) {
  test::Arena arena(
      test::body("wood", {0, 0.615F}, {1.2F, 1.2F}) + test::basin(4) +
      test::fill_of("water", {-4, 0}, {4, 0.5F}) +
      "[[emitter]]\nprojectile = 'water'\narea = [[-3.6, 8], [-3.4, 8]]\nper_second = "
      "1\nangle = 270\nspeed = 1\n");
  arena.run(90 * ticks_per_second);
  EXPECT_GT(arena.prop(0).pose().position.y, 0.75F);
}

TEST(GrainsInScenes, SmallAndNearlyNeutralBodiesReachTheFloor) {
  EXPECT_LT(heights_in("stone-hangs-in-water", 15).second, 0.6);
}

TEST(GrainsInScenes, ACrateFallsWhenItsSandExpires) {
  EXPECT_NEAR(heights_in("crate-hangs-when-grains-expire", 5).first, 0.5, 0.03);
}

TEST(GrainsInScenes, WaterStallsAPiston) {
  EXPECT_GT(heights_in("piston-crushes-water", 8).first, 3.8);
}

TEST(GrainsInScenes, SandUnderWaterFallsAsleep) {
  test::Arena arena(test::case_lines("sand-under-water-never-sleeps"));
  arena.run(20 * ticks_per_second);
  EXPECT_EQ(arena.simulation.shots().grains_awake(), 0U);
}

TEST(GrainsInScenes, AFloodOfThemIsKeptToTheBudget) {
  test::Arena arena(test::case_lines("tiny-fast-grains"), {.rate_scale = 100});
  arena.run(2);
  EXPECT_LE(arena.simulation.shots().live(), 2 * TickBudget::max_new_grains);
  EXPECT_EQ(arena.simulation.shots().counters().dropped + arena.simulation.shots().counters().fired,
            2'000'000U);
}

TEST(GrainsInScenes, AnEmittersShotsEndOnSand) {
  test::Arena arena(test::ground() + R"(
    [projectile.hail]
    radius = 0.1
    [[emitter]]
    projectile = "hail"
    area = [[-1, 4], [1, 4]]
    per_second = 10
    angle = 270
    speed = 5
    [[fill]]
    projectile = "sand"
    area = [[-6, -1], [6, 1]])");
  float lowest_m = 4;
  for (int tick = 0; tick < 120; ++tick) {
    arena.run(1);
    arena.simulation.shots().for_each(
        {.kind = 0}, [&](const Shot& shot) { lowest_m = std::min(lowest_m, shot.position.y); });
  }
  EXPECT_NEAR(lowest_m, 1, 0.5);
}

TEST(GrainsInScenes, ALiquidHasItsViscosityAndCohesion) {
  const test::Arena arena(
      "[projectile.honey]\nradius = 0.1\nliquid = true\nviscosity = 10\ncohesion = 1\n");
  const ShotKind& honey = arena.simulation.shots().kind(0);
  EXPECT_EQ(std::pair(honey.viscosity, honey.cohesion), std::pair(10.0F, 1.0F));
  EXPECT_THAT(test::refusal([] {
                test::scene_of("[projectile.honey]\nradius = 0.1\nliquid = true\ncohesion = 5\n");
              }),
              testing::HasSubstr("cohesion"));
}

}  // namespace
}  // namespace salvo
