#include <gmock/gmock.h>

#include "helpers/arena.hpp"
#include "helpers/scratch.hpp"
#include "lab/report/log_reader.hpp"
#include "lab/report/pool_advice.hpp"
#include "lab/session/session.hpp"

namespace salvo {
namespace {

/// After fire has been held for eight seconds at `target`.
Session after_held_fire(const char* weapon, b2Vec2 target, const SettingsOverrides& pool) {
  const Scene scene = test::scene_of(test::cannon_with(weapon) + test::ground());
  Session session(scene, settings_for(scene, pool));
  session.apply(Aim{target});
  session.apply(Trigger{true});
  for (int tick = 0; tick < 480; ++tick) session.tick();
  return session;
}

TEST(DemandMeter, IsExactlyTheBodiesInUseWhileThePoolHasRoom) {
  const Session session = after_held_fire("shotgun", {10, 3}, {});
  EXPECT_EQ(session.demand().peak(), session.simulation().pool().counters().peak_active);
  EXPECT_FALSE(session.demand().is_estimate());
}

const std::array<b2Vec2, 3> near_far_and_high{{{30, -1}, {10, 3}, {1, 20}}};

double peak_demand_of(const char* weapon, b2Vec2 target, const SettingsOverrides& pool = {}) {
  return static_cast<double>(after_held_fire(weapon, target, pool).demand().peak());
}

TEST(DemandMeter, CountsDroppedShotsForAsLongAsOthersHaveFlown) {
  for (const char* weapon : {"cannonball", "machine-gun", "shotgun", "grenade"}) {
    for (const b2Vec2 target : near_far_and_high) {
      const double truth = peak_demand_of(weapon, target);
      const auto third = static_cast<std::uint32_t>(truth / 3) + 1;
      EXPECT_NEAR(peak_demand_of(weapon, target, {third, Overflow::drop}), truth, 0.1 * truth + 1)
          << weapon << " at " << target.y;
    }
  }
}

TEST(DemandMeter, PredictsTheirPathsWhereNoneFliesToItsEnd) {
  for (const SettingsOverrides& pool :
       {SettingsOverrides{2U, Overflow::recycle}, {0U, Overflow::drop}}) {
    for (const b2Vec2 target : near_far_and_high) {
      for (const char* weapon : {"machine-gun", "shotgun"}) {
        const double truth = peak_demand_of(weapon, target);
        EXPECT_NEAR(peak_demand_of(weapon, target, pool), truth, 0.1 * truth + 1)
            << weapon << " at " << target.y;
      }
      // Nothing foresees what follows a bounce, so it counts for its whole lifetime.
      EXPECT_GE(peak_demand_of("cannonball", target, pool), peak_demand_of("cannonball", target));
    }
  }
}

TEST(DemandMeter, ComesBackToNothingAndNeverCountsGrains) {
  const Scene scene = load_scene("playground");
  Session session(scene, settings_for(scene, {0U, Overflow::drop}));
  session.tick();
  EXPECT_EQ(session.demand().now().shots + session.demand().load(), 0);

  for (const Command& command :
       std::array<Command, 3>{SelectWeapon{1}, Trigger{true}, Trigger{false}})
    session.apply(command);
  for (int tick = 0; tick < 200; ++tick) session.tick();
  EXPECT_EQ(session.demand().peak(), 1U);
  EXPECT_EQ(session.demand().now().bodies, 0);
}

TEST(SizeAdvice, AWaitBeforeSteadyFireIsNotRisingDemand) {
  std::vector<Demand> history(600);
  history.resize(800, {20, 20});
  EXPECT_TRUE(advise_size(history).settled);
  history.resize(830, {30, 30});
  EXPECT_EQ(advise_size(history).size_in_words(), "33 or more");
}

TEST(SizeAdvice, OnlyGrainsRisingIsNotRisingDemand) {
  std::string log = "frame_ms,live,in_bulk,active\n";
  for (int frame = 0; frame < 100; ++frame)
    log += fmt::format("16,{},{},10\n", 1010 + 9 * frame, 1000 + 9 * frame);
  EXPECT_EQ(advise_on_pool(parse_log(log, "a.csv").at(0)).value().size_in_words(), "11");
}

TEST(SizeAdvice, AnotherProgramsRefusedShotsCountForTheLengthOfALoan) {
  // One is asked for in every frame, and would last for 35.
  std::string log = "frame_ms,active,reserved,released,dropped\n";
  for (int frame = 0; frame < 3500; ++frame) {
    const int active = std::min(frame + 1, 10);
    const bool served = frame % 35 < 10;
    log += fmt::format("16,{},{},{},{}\n", active, 10 - active, served && frame >= 35 ? 1 : 0,
                       served ? 0 : 1);
  }
  const PoolAdvice advice = advise_on_pool(parse_log(log, "a.csv").at(0)).value();
  EXPECT_NEAR(advice.peak_demand, 35, 1);
  EXPECT_THAT(advice.headline(), testing::HasSubstr("about"));
}

}  // namespace
}  // namespace salvo
