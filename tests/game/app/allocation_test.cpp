#include <gtest/gtest.h>

#include "helpers/game_rig.hpp"
#include "support/allocations.hpp"
#include "world/replay/replay_file.hpp"

namespace salvo {
namespace {

/// A history takes memory as it goes, up to its cap, and nothing else in a frame may.
const GameDef without_history{.world = {.history_bytes = 0}};

/// Draws the world in one frame of twenty, since that is slow in software.
std::uint64_t allocations_in_frames(test::GameRig& rig, std::uint64_t frames) {
  rig.game.draw_world();
  const std::uint64_t before = allocations_so_far();
  for (std::uint64_t frame = 0; frame < frames; ++frame) {
    if (frame % 20 == 0) rig.game.draw_world();
    rig.frames(1);
  }
  return allocations_so_far() - before;
}

TEST(Allocations, NoneInTheFramesOfRain) {
  test::GameRig rig(test::session_of("rain"), {}, without_history);
  EXPECT_EQ(allocations_in_frames(rig, 100), 0U);
  EXPECT_GT(rig.simulation().shots().live(), 5000U);
}

std::uint64_t allocations_in_winning(const std::string& level) {
  const auto replay = std::make_shared<Replay>(
      read_replay(SALVO_SOURCE_FOLDER "/tests/replays/" + level + ".replay"));
  test::GameRig rig(Session(ReplayPlayer(replay, {})), {}, without_history);
  const std::uint64_t allocations = allocations_in_frames(rig, replay->ticks - 10);
  EXPECT_GT(rig.simulation().level()->score(), 0U);
  return allocations;
}

TEST(Allocations, NoneInTheFramesOfALevel) {
  EXPECT_EQ(allocations_in_winning("12-last-one-out"), 0U);
}

TEST(Allocations, AHistoryAddsNoneToTheTicks) {
  test::GameRig rig(test::session_of("rain"));
  rig.frames(100);
  EXPECT_GT(rig.session.timeline().history().bytes(), 0U);
  EXPECT_EQ(rig.session.summary().allocations, 0U);
}

TEST(Allocations, RubbleTakesOnlyThoseThatSetUpItsSolver) {
  EXPECT_LE(allocations_in_winning("03-powder-keg"), 25U);
}

}  // namespace
}  // namespace salvo
