#include <gmock/gmock.h>

#include <set>

#include "helpers/grains.hpp"
#include "support/allocations.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {
namespace {

using test::fill_of;
using test::sand_and_water;
using test::tank;

float least_gap_m(const std::vector<Shot>& shots) {
  float least_m = b2_maxFloat;
  for (std::size_t i = 0; i < shots.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j)
      least_m = std::min(least_m, b2Distance(shots[i].position, shots[j].position));
  }
  return least_m;
}

float mean_height_m(const Simulation& simulation) {
  float total_m = 0;
  simulation.shots().for_each([&](const Shot& shot) { total_m += shot.position.y; });
  return total_m / static_cast<float>(simulation.shots().live());
}

TEST(Fills, SandIsDenseUnevenAndNeverOverlapsForAnySeed) {
  std::set<std::uint64_t> hashes;
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    const test::Arena arena(sand_and_water() + fill_of("sand", {-2, 0}, {2, 4}),
                            {.flight = Flight::bulk, .seed = seed});
    const std::vector<Shot> shots = test::shots_in(arena.simulation);
    EXPECT_EQ(arena.simulation.shots().counters().fired, shots.size());
    EXPECT_GT(least_gap_m(shots), 0.2F);
    EXPECT_NEAR(static_cast<double>(shots.size()) * b2_pi * 0.01 / 16, 0.72, 0.03);
    hashes.insert(arena.simulation.state_hash());
  }
  EXPECT_EQ(hashes.size(), 5U);
}

TEST(Fills, SandAndWaterStartNearlyAtRest) {
  for (const auto& [kind, ticks] : {std::pair("sand", 60), std::pair("water", 10)}) {
    test::Arena arena(sand_and_water() + tank(3) + fill_of(kind, {-3, 0}, {3, 2}), test::in_bulk);
    const float before_m = mean_height_m(arena.simulation);
    EXPECT_NEAR(before_m, 1, 0.08F) << kind;
    arena.run(ticks);
    EXPECT_NEAR(mean_height_m(arena.simulation), before_m, 0.04F) << kind;
  }
}

TEST(Fills, WaterHasTheAreaThatItFills) {
  const test::Arena arena(sand_and_water() + fill_of("water", {0, 0}, {7, 10}));
  EXPECT_NEAR(static_cast<double>(arena.simulation.shots().live()) * b2_pi * 0.01, 70, 1.4);
}

TEST(Fills, LeaveOutBodiesPlacedShotsAndEarlierFills) {
  const test::Arena arena(sand_and_water() + test::body("wood", {0, 2}) +
                              "[[shot]]\nprojectile = 'sand'\nposition = [1.2, 3.2]\n" +
                              fill_of("sand", {-2, 0}, {2, 2}) + fill_of("sand", {-2, 1}, {2, 4}),
                          test::in_bulk);
  const std::vector<Shot> shots = test::shots_in(arena.simulation);
  EXPECT_GT(shots.size(), 300U);
  EXPECT_GT(least_gap_m(shots), 0.2F);
  for (const Shot& shot : shots) {
    const b2Vec2 beyond = b2Max(b2Abs(shot.position - b2Vec2(0, 2)) - b2Vec2(0.5F, 0.5F), {0, 0});
    EXPECT_GT(beyond.Length(), 0.1F);
  }
}

TEST(Fills, FollowTheirSurfaceAndLeaveTheRestToALaterFill) {
  const test::Arena arena(sand_and_water() + fill_of("sand", {0, 0}, {20, 4}) +
                              "surface = [1, 0.75, 0.5, 0.25, 0]\n" +
                              fill_of("water", {0, 0}, {20, 4}),
                          test::in_bulk);
  std::array<int, 2> counts{};
  for (const Shot& shot : test::shots_in(arena.simulation)) {
    ++counts.at(shot.kind);
    const float above_slope_m = shot.position.y - (4 - 0.2F * shot.position.x);
    ASSERT_LT(shot.kind == 0 ? above_slope_m : -above_slope_m, 0.13F);
  }
  EXPECT_GT(std::min(counts[0], counts[1]), 900);
}

TEST(Fills, AreTheSameShotsHeldAsInBulk) {
  const std::string lines = sand_and_water() + fill_of("sand", {-4, 0}, {4, 4});
  const test::Arena held(lines);
  EXPECT_EQ(held.simulation.shots().coasting(), 0U);
  EXPECT_EQ(held.simulation.state_hash(),
            test::Arena(lines, test::in_bulk).simulation.state_hash());
}

TEST(Fills, TooLargeForBodiesAreRefusedOrStayInBulk) {
  const Scene scene = test::scene_of(sand_and_water() + fill_of("sand", {-20, 0}, {20, 12}));
  EXPECT_THAT(test::refusal([&] { settings_for(scene, {}); }),
              testing::AllOf(testing::HasSubstr("past the limit of 10,000"),
                             testing::HasSubstr("--flight bulk")));
  Simulation simulation(scene, default_settings(scene));
  EXPECT_EQ(simulation.settings().flight, Flight::bulk);
  simulation.apply(Flight::held);
  simulation.tick();
  EXPECT_EQ(simulation.shots().in_bulk(), simulation.shots().counters().fired);
}

TEST(Fills, AllocateNothingOnceTheyMove) {
  test::Arena arena(sand_and_water() + tank(8) + fill_of("sand", {-8, 0}, {-5, 5}) +
                        fill_of("water", {5, 0}, {8, 5}) + test::body("wood", {3, 0.6F}),
                    test::in_bulk);
  arena.run(5);
  const std::uint64_t before = allocations_so_far();
  for (int tick = 0; tick < 120; ++tick) arena.simulation.tick();
  EXPECT_EQ(allocations_so_far() - before, 0U);
}

}  // namespace
}  // namespace salvo
