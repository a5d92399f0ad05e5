#include <gtest/gtest.h>

#include "helpers/game_rig.hpp"
#include "helpers/panels.hpp"
#include "helpers/process.hpp"

namespace salvo {
namespace {

TEST(Lab, TheOverlayBenchmarksWhatWasPlayedAndOneClickAppliesItsSize) {
  test::GameRig rig;
  for (int i = 0; i < 5; ++i) rig.click({400, 100});
  rig.frames(3);
  rig.tap(SDLK_b);
  ASSERT_TRUE(test::eventually([&] {
    rig.frames(1);
    return !rig.game.throttled();
  }));
  const auto shows_tables = [] {
    return !ImGui::FindWindowByName("bench")->DC.ChildWindows.empty();
  };
  rig.frames(3);
  EXPECT_FALSE(shows_tables());
  test::click_button(rig, "bench", "Show all figures");
  EXPECT_TRUE(shows_tables());
  rig.click(test::middle_of(rig.game.widget_areas().apply_size_button));
  rig.frames(30);
  EXPECT_EQ(rig.simulation().pool().bodies().size(), 6U);
  EXPECT_EQ(rig.fired(), 5U);
}

TEST(Lab, AWatchedReplaySeeksBothWaysIgnoresClicksAndWaitsAtItsEnd) {
  auto replay = std::make_shared<Replay>();
  {
    test::GameRig rig;
    rig.button({400, 300}, true);
    rig.frames(20, 4.0 / 60);
    *replay = rig.session.replay();
  }
  test::GameRig rig(Session(ReplayPlayer(replay, {})));
  rig.tap(SDLK_SPACE);
  for (const std::uint64_t tick : {30U, 10U}) {
    rig.game.request(Seek{tick});
    rig.frames(32);
    EXPECT_EQ(rig.simulation().ticks(), tick);
  }
  rig.click({200, 200});
  rig.game.request(SetSpeed{4});
  rig.tap(SDLK_SPACE);
  rig.frames(80);
  EXPECT_EQ(rig.simulation().ticks(), replay->ticks);
  EXPECT_EQ(rig.session.summary().state_hash, replay->checkpoints.back().hash);
}

}  // namespace
}  // namespace salvo
