#include <gtest/gtest.h>

#include "game/screens/play_screen.hpp"
#include "helpers/disk.hpp"
#include "helpers/panels.hpp"
#include "support/files.hpp"
#include "support/locations.hpp"
#include "world/replay/replay_file.hpp"

namespace salvo::test {
namespace {

class SandboxWork : public testing::Test {
 protected:
  static void use(GameRig& rig, const char* tool, int clicks) {
    click_button(rig, "places", "Sandbox");
    click_button(rig, "sandbox", tool);
    for (int i = 0; i < clicks; ++i) {
      rig.click({500 + 50 * static_cast<float>(i), 250});
      rig.frames(3);
    }
  }
  static bool is_asking(const GameRig& rig) { return rig.game.state().documents.is_asking(); }
  static void answer(GameRig& rig, const char* choice) {
    rig.frames(3);
    click_button(rig, "question", choice);
  }
  static std::vector<std::filesystem::path> replays_in(const char* folder) {
    std::vector<std::filesystem::path> files;
    std::error_code none_yet;
    for (const auto& entry :
         std::filesystem::directory_iterator(user_data_folder() / folder, none_yet)) {
      if (entry.path().extension() == ".replay") files.push_back(entry.path());
    }
    return files;
  }

  FreshDataHome home;
};

TEST_F(SandboxWork, EachWayOfEndingTheWorldAsksFirst) {
  for (const char* tool : {"Box", "Earth", "Sand"}) {
    GameRig rig;
    use(rig, tool, 5);
    const std::uint64_t ticks = rig.simulation().ticks();
    for (const Request& ending : std::vector<Request>{Place::build, Place::duel, Place::playground,
                                                      WorldAction::restart, AppAction::quit}) {
      rig.game.request(ending);
      rig.frames(1);
      EXPECT_TRUE(is_asking(rig)) << tool << ' ' << ending.index();
      rig.tap(SDLK_ESCAPE);
    }
    EXPECT_GE(rig.simulation().ticks(), ticks);
  }
}

TEST_F(SandboxWork, OneLongStrokeCountsAndAFewClicksDoNot) {
  GameRig rig;
  use(rig, "Earth", 3);
  rig.tap(SDLK_r);
  EXPECT_FALSE(is_asking(rig));
  rig.button({500, 250}, true);
  rig.frames(5 * ticks_per_second);
  rig.button({500, 250}, false);
  rig.tap(SDLK_r);
  EXPECT_TRUE(is_asking(rig));
}

TEST_F(SandboxWork, AChangeToTheScenesFileAsksFirst) {
  const std::filesystem::path file = home.scratch / "mine.toml";
  write_file_atomically(file, "format = 1\n");
  GameRig rig;
  rig.game.request(OpenFile{file});
  rig.frames(3);
  use(rig, "Box", 5);
  write_file_atomically(file, "format = 1\nname = 'Changed'\n");
  rig.frames(1, 2);
  EXPECT_NE(rig.simulation().scene().name, "Changed");
  answer(rig, "Discard");
  EXPECT_EQ(rig.simulation().scene().name, "Changed");
}

TEST_F(SandboxWork, BesideUnsavedEditsItOutlastsACancelledQuitAndIsOfferedAfterThem) {
  {
    GameRig crashed;
    crashed.tap(SDLK_e);
    crashed.draw_a_box();
    crashed.tap(SDLK_e);
    crashed.frames(3);
    use(crashed, "Box", 5);
    crashed.game.request(AppAction::quit);
    answer(crashed, "Discard");
    answer(crashed, "Cancel");
    crashed.frames(1, 5);
  }
  GameRig rig;
  rig.game.offer_recovery();
  for (int question = 0; question < 2; ++question) answer(rig, "Recover it");
  EXPECT_EQ(replays_in("replays").size(), 1U);
}

TEST_F(SandboxWork, OnceSavedItIsNotAskedAboutOrAutosaved) {
  GameRig rig;
  use(rig, "Box", 5);
  rig.frames(1, 5);
  EXPECT_EQ(replays_in("autosave").size(), 1U);
  rig.tap(SDLK_F10);
  rig.tap(SDLK_r);
  EXPECT_FALSE(is_asking(rig));
  EXPECT_EQ(replays_in("autosave").size(), 0U);
}

TEST_F(SandboxWork, ItIsTheGameBehindAReplayThatIsSaved) {
  GameRig rig;
  use(rig, "Box", 5);
  const std::uint64_t hash = rig.simulation().state_hash();
  rig.game.request(OpenFile{SALVO_SOURCE_FOLDER "/tests/replays/01-first-light.replay"});
  rig.frames(3);
  rig.game.request(WorldAction::take_over);
  answer(rig, "Save replay");
  EXPECT_EQ(rig.simulation().scene().name, "First Light");
  ASSERT_EQ(replays_in("replays").size(), 1U);

  const auto saved = std::make_shared<const Replay>(read_replay(replays_in("replays").front()));
  Session again(ReplayPlayer(saved, {}));
  while (again.simulation().ticks() < saved->ticks) again.tick();
  EXPECT_EQ(again.simulation().state_hash(), hash);
}

TEST_F(SandboxWork, AfterACrashItIsRecoveredAndPlayedOnFrom) {
  std::size_t props = 0;
  {
    GameRig crashed;
    use(crashed, "Box", 5);
    crashed.frames(1, 5);
    props = crashed.simulation().props().size();
  }
  GameRig rig;
  EXPECT_EQ(rig.simulation().props().size() + 5, props);
  rig.game.offer_recovery();
  answer(rig, "Recover it");
  for (int frame = 0; frame < 1000 && rig.game.state().world.is_replay(); ++frame) rig.frames(1);
  EXPECT_NE(rig.game.state().screens.find<PlayScreen>(), nullptr);
  EXPECT_EQ(rig.simulation().props().size(), props);
  EXPECT_EQ(replays_in("replays").size(), 1U);
  EXPECT_EQ(replays_in("autosave").size(), 0U);
}

TEST_F(SandboxWork, WhatIsDiscardedIsNotOfferedAgain) {
  GameRig rig;
  use(rig, "Box", 5);
  EXPECT_TRUE(rig.game.save_before_exit().empty());
  EXPECT_EQ(replays_in("autosave").size(), 1U);
  rig.game.request(AppAction::quit);
  answer(rig, "Discard");
  EXPECT_TRUE(rig.game.finished());
  EXPECT_TRUE(rig.game.save_before_exit().empty());
  EXPECT_EQ(replays_in("autosave").size(), 0U);
}

}  // namespace
}  // namespace salvo::test
