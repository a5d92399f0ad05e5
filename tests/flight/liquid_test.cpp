// Liquids, against the laws and the published experiments that docs/bulk.md lists.
#include <gtest/gtest.h>

#include "flight/grains/grain_store.hpp"
#include "flight/grains/liquid.hpp"
#include "flight/sandpit.hpp"

namespace salvo {
namespace {

using test::gravity_m_s2;
using test::Sandpit;
using test::water_kind;

constexpr double particle_area_m2 = b2_pi * 0.1 * 0.1;

TEST(Liquid, KeepsItsVolumeAndComesToRest) {
  for (const float depth_m : {2.0F, 10.0F, 16.0F, 24.0F}) {
    Sandpit pit;
    pit.tank(3);
    pit.pack(water_kind(), {0, 0}, {3, depth_m});
    const auto particles = static_cast<double>(pit.shots.live());
    pit.tick(300);
    EXPECT_LT(pit.top_speed(), 0.8F) << depth_m;
    EXPECT_NEAR(pit.level_between(0, 3) / (particles * particle_area_m2 / 3), 1, 0.02) << depth_m;
  }
}

TEST(Liquid, FallsAsleepInTheEnd) {
  Sandpit pit;
  pit.tank(3);
  pit.fill(pit.kind(water_kind()), {0, 0}, {2, 1.5F});
  EXPECT_LT(pit.settle(3600), 3600);
}

TEST(Liquid, IsNoDenserInACornerForASeamInTheFloor) {
  const auto density_with_seam_at = [](float x) {
    Sandpit pit;
    pit.wall({-1, -1}, {0, 3});
    pit.wall({0, -1}, {x, 0});
    pit.wall({x, -1}, {9, 0});
    pit.shots.fire({pit.kind(water_kind()), {0.09F, 0.12F}, {0, 0}});
    pit.tick(2);
    return pit.shots.grains()[0].density;
  };
  EXPECT_NEAR(density_with_seam_at(0.1F), density_with_seam_at(5), 0.005F);
}

TEST(Liquid, FindsItsLevelInJoinedVessels) {
  Sandpit pit;
  pit.tank(6);
  pit.wall({2.9F, 1}, {3.1F, 20});
  pit.fill(pit.kind(water_kind()), {0, 0}, {2.9F, 6});
  pit.settle(1500);
  EXPECT_NEAR(pit.level_between(0, 2.9F), pit.level_between(3.1F, 6), 0.2);
}

TEST(Liquid, FloatsABodyAtTheDraughtThatArchimedesGives) {
  for (const float density : {0.25F, 0.5F, 0.75F}) {
    Sandpit pit;
    pit.tank(8);
    const int particles = pit.fill(pit.kind(water_kind()), {0, 0}, {8, 2.5F});
    const b2Body& raft = pit.crate({2, 2.6F}, {6, 3.6F}, density);
    pit.tick(420);
    double bottom_m = 0;
    for (int tick = 0; tick < 180; ++tick) {
      pit.tick();
      bottom_m += (raft.GetPosition().y - 0.5) / 180;
    }
    const double surface_m = (particles * particle_area_m2 + 4 * density) / 8;
    EXPECT_NEAR(surface_m - bottom_m, density, 0.03) << density;
  }
}

TEST(Liquid, SinksStone) {
  Sandpit pit;
  pit.tank(5);
  pit.fill(pit.kind(water_kind()), {0, 0}, {5, 4});
  const b2Body& stone = pit.crate({2, 4.1F}, {3, 5.1F}, 2.4F);
  pit.tick(300);
  EXPECT_LT(stone.GetPosition().y, 0.8F);
}

TEST(Liquid, LiftsWoodOffTheFloorAndLeavesStoneThere) {
  for (const bool is_poured : {false, true}) {
    Sandpit pit;
    pit.tank(7);
    const KindId water = pit.kind(water_kind());
    const b2Body& stone = pit.crate({1, 0.01F}, {2, 1.01F}, 1.5F);
    const b2Body& wood = pit.crate({4, 0.01F}, {6, 1.01F}, 0.6F);
    if (is_poured) {
      pit.pour(water, {0.1F, 5}, {6.9F, 6}, {0, -2}, 3, 250);
    } else {
      for (const float left : {0.0F, 6.0F}) pit.fill(water, {left, 0}, {left + 1, 1.02F});
      pit.fill(water, {2, 0}, {4, 1.02F});
      pit.fill(water, {0, 1.02F}, {7, 4});
    }
    pit.tick(420);
    EXPECT_LT(stone.GetPosition().y, 0.6F) << is_poured;
    EXPECT_GT(wood.GetPosition().y, 3.3F) << is_poured;
  }
}

TEST(Liquid, InALightBucketDoesNotLiftItOffTheFloor) {
  Sandpit pit;
  pit.floor();
  b2Body& bucket = pit.box(b2_dynamicBody, {-1.6F, 0.01F}, {1.6F, 0.11F}, 0.5F);
  for (const float x : {-1.55F, 1.55F}) {
    b2PolygonShape side;
    side.SetAsBox(0.05F, 1.5F, {x, 1.45F}, 0);
    bucket.CreateFixture(&side, 0.5F);
  }
  pit.obstacle(bucket);
  const int particles = pit.fill(pit.kind(water_kind()), {-1.5F, 0.12F}, {1.5F, 2});
  pit.tick(240);
  EXPECT_LT(bucket.GetPosition().y, 0.08F);
  EXPECT_EQ(pit.count_in({-2, 0.1F}, {2, 3}), particles);
}

TEST(Liquid, SinksSandAndFloatsALighterLiquid) {
  Sandpit pit;
  pit.tank(4);
  const KindId oil = pit.kind(water_kind(0.1F, 0.5F));
  const KindId water = pit.kind(water_kind());
  const KindId sand = pit.kind(test::sand_kind(0.6F, 0.1F, 3));
  pit.fill(oil, {0, 0}, {4, 1.5F});
  pit.fill(water, {0, 1.5F}, {4, 3});
  pit.fill(sand, {0, 3}, {4, 4});
  pit.settle(1500);
  EXPECT_LT(pit.mean_height_of(sand) + 0.5, pit.mean_height_of(water));
  EXPECT_LT(pit.mean_height_of(water) + 0.5, pit.mean_height_of(oil));
}

// Martin and Moyce (1952), for a column twice as high as its width a: the front's distance over a,
// against the time × sqrt(2 g / a). Their gate took time to lift, and simulations run a little
// ahead.
TEST(Liquid, ADamBreakAdvancesAsMartinAndMoyceMeasured) {
  constexpr float width_m = 4;
  Sandpit pit;
  pit.tank(40);
  pit.fill(pit.kind(water_kind()), {0, 0}, {width_m, 2 * width_m});
  long ticks = 0;
  for (const auto& [time, distance] : {std::pair(1.19, 1.44), {1.83, 2.11}, {2.65, 3.22}}) {
    for (; ticks < std::lround(60 * time / std::sqrt(2 * gravity_m_s2 / width_m)); ++ticks)
      pit.tick();
    EXPECT_NEAR(pit.front(0.003F) / width_m / distance, 1.045, 0.045) << time;
  }
}

TEST(Liquid, SloshesWithThePeriodOfLinearWaveTheory) {
  constexpr float width_m = 10;
  Sandpit pit({1, -gravity_m_s2});
  pit.tank(width_m);
  const int particles = pit.fill(pit.kind(water_kind()), {0, 0}, {width_m, 2.5F});
  const float depth_m = static_cast<float>(particles) * b2_pi * 0.1F * 0.1F / width_m;
  pit.tick(120);
  pit.world.SetGravity({0, -gravity_m_s2});
  std::vector<int> turns;
  for (int tick = 0; tick < 600 && turns.size() < 3; ++tick) {
    pit.tick();
    const bool is_right = pit.sum_of([](const Shot& shot) { return shot.position.x - 5; }) > 0;
    if (is_right == (turns.size() % 2 == 1)) turns.push_back(tick);
  }
  ASSERT_EQ(turns.size(), 3U);
  const float wavenumber = b2_pi / width_m;
  const float period_s =
      2 * b2_pi / std::sqrt(gravity_m_s2 * wavenumber * std::tanh(wavenumber * depth_m));
  EXPECT_NEAR((turns[2] - turns[0]) / 60.0 / period_s, 1, 0.03);
}

TEST(Liquid, LeavesAHoleAtTorricellisSpeed) {
  Sandpit pit;
  pit.wall({-1, -1}, {8.1F, 0});
  pit.wall({-1, 0}, {0, 20});
  pit.wall({8, 0}, {8.1F, 0.5F});
  pit.wall({8, 1.7F}, {8.1F, 20});
  pit.pack(water_kind(), {0, 0}, {8, 7});
  pit.tick(90);
  double share = 0;
  for (int tick = 0; tick < 30; ++tick) {
    pit.tick();
    const double surface_m = pit.level_between(0, 6);
    const b2AABB jet{{9, -5}, {10, 2}};
    share += pit.sum_of([&](const Shot& shot) {
      if (!contains(jet, shot.position)) return 0.0;
      return shot.velocity.Length() / std::sqrt(2 * gravity_m_s2 * (surface_m - shot.position.y));
    }) / (30 * pit.count_in(jet.lowerBound, jet.upperBound));
  }
  EXPECT_NEAR(share, 0.98, 0.02);
}

TEST(Liquid, NeverGainsEnergyEvenFromAHighDam) {
  Sandpit pit;
  pit.tank(6);
  pit.fill(pit.kind(water_kind()), {0, 0}, {2, 24});
  // A squeezed particle stores m c² (d - d_0)² / 2, by the equations in liquid.hpp.
  const auto energy = [&] {
    constexpr double sound_m_s = 2.1 * 0.1 / 0.0042;
    double stored = 0;
    const GrainStore& store = *pit.shots.grains().begin().store;
    for (std::size_t slot = 0; slot < store.all().size(); ++slot) {
      const double excess = std::max(store.all()[slot].density - rest_density, 0.0F);
      stored += store.memories()[slot].stiffness_scale * std::pow(sound_m_s * excess, 2) / 2;
    }
    return pit.energy() + water_kind().mass_kg() * stored;
  };
  pit.tick();  // Until then, no density has been measured.
  const double first = energy();
  double least = first;
  double worst_gain = 0;
  for (int tick = 0; tick < 1200; ++tick) {
    pit.tick();
    least = std::min(least, energy());
    worst_gain = std::max(worst_gain, energy() - least);
  }
  EXPECT_LT(worst_gain / first, 0.0001);
  EXPECT_LT(pit.top_speed(), 1.5F);
}

TEST(Liquid, FedFromOnePointUnderItsOwnSurfaceDoesNotExplode) {
  Sandpit pit;
  pit.tank(10);
  const KindId water = pit.kind(water_kind());
  float fastest = 0;
  for (int tick = 0; tick < 150; ++tick) {
    pit.pour(water, {5, 1}, {5, 1}, {0, 0}, 8, 1);
    fastest = std::max(fastest, pit.top_speed());
  }
  EXPECT_LT(fastest, 15);
  pit.tick(600);
  EXPECT_LT(pit.top_speed(), 1.5F);
  EXPECT_NEAR(pit.level_between(0, 10) / (1200 * particle_area_m2 / 10), 1, 0.05);
}

}  // namespace
}  // namespace salvo
