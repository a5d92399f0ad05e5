#include <gtest/gtest.h>

#include <algorithm>

#include "helpers/scenes.hpp"
#include "lab/session/session.hpp"
#include "support/allocations.hpp"
#include "world/scene/scene_writer.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {
namespace {

TEST(Crowd, ThePortableLoopGivesTheSameWorld) {
  if (best_instructions() == Instructions::portable) GTEST_SKIP() << "this processor has no other";
  for (const auto& [name, rate_scale] :
       {std::pair{"rain", 2.3}, {"siege", 0.3}, {"million", 0.02}}) {
    const Scene scene = load_scene(name);
    const Settings settings =
        settings_for(scene, {.flight = Flight::coast, .rate_scale = rate_scale});
    Simulation portable(scene, settings, Instructions::portable);
    Simulation best(scene, settings, best_instructions());
    for (int tick = 1; tick <= 200; ++tick) {
      portable.tick();
      best.tick();
      if (tick % 40 != 0) continue;
      ASSERT_EQ(portable.state_hash(), best.state_hash()) << name << " at " << tick;
    }
  }
}

TEST(Crowd, RainAllocatesNothingAndReportsEveryHit) {
  const Scene rain = load_scene("rain");
  Session session(rain, default_settings(rain));
  std::uint64_t hits = 0;
  for (int tick = 0; tick < 300; ++tick) {
    session.tick();
    hits += session.simulation().shots().hits().size();
  }
  EXPECT_EQ(session.summary().allocations, 0U);
  EXPECT_GT(hits, 1000U);
  EXPECT_EQ(hits, session.summary().shots.ended_by(EndReason::hit));
}

TEST(Crowd, TheMillionSceneHoldsAMillionAtItsFullRate) {
  const Scene scene = load_scene("million");
  Simulation simulation(scene, default_settings(scene));
  for (int tick = 0; tick < 440; ++tick) simulation.tick();
  EXPECT_GE(simulation.shots().live(), 1'000'000U);
  EXPECT_EQ(simulation.shots().counters().dropped, 0U);
}

TEST(Crowd, BlastsInTheMillionSceneAllocateNothing) {
  const Scene scene = load_scene("million");
  Simulation simulation(scene, settings_for(scene, {.rate_scale = 0.005}));
  simulation.apply(Aim{simulation.stage().GetCenter()});
  simulation.apply(Trigger{true});
  const std::uint64_t allocations_before = allocations_so_far();
  std::ptrdiff_t blasts = 0;
  for (int tick = 0; tick < 240; ++tick) {
    simulation.tick();
    blasts += std::ranges::count(simulation.events(), Event::Type::blast, &Event::type);
  }
  EXPECT_EQ(allocations_so_far() - allocations_before, 0U);
  EXPECT_GT(blasts, 0);
}

const char* const shell_among_motes = R"(gravity = [0, 0]
[projectile.mote]
radius = 0.02
[projectile.shell]
radius = 0.1
lifetime = 0.05
flight = "held"
blast = { radius = 4, power = 0, scatter = -10 }
[cannon]
position = [-50, 50]
projectile = "shell"
reach = 33
[[shot]]
projectile = "shell"
position = [0, 0]
[[shot]]
projectile = "mote"
position = [2, 0]
[[shot]]
projectile = "mote"
position = [0, 5]
)";

TEST(Crowd, AScatteringBlastMovesShotsWithinItsRadiusInEitherFlight) {
  const Scene scene = parse_scene(to_toml(test::scene_of(shell_among_motes)), "saved.toml");
  EXPECT_EQ(scene.cannon->reach_m, 33);
  for (const Flight flight : {Flight::held, Flight::coast}) {
    Simulation simulation(scene, settings_for(scene, {.flight = flight}));
    for (int tick = 0; tick < 5; ++tick) simulation.tick();
    ASSERT_EQ(simulation.shots().live(), 2U);
    simulation.shots().for_each([](const Shot& shot) {
      EXPECT_EQ(shot.velocity, b2Vec2(shot.position.y == 5 ? 0 : -7.5F, 0));
    });
  }
}

}  // namespace
}  // namespace salvo
