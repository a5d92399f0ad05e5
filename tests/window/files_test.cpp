#include <gmock/gmock.h>

#include "game/screens/files_screen.hpp"
#include "helpers/panels.hpp"
#include "window/real_window.hpp"

namespace salvo::test {
namespace {

class FilesInAWindow : public RealWindow {
 protected:
  /// The panels take one press or release a frame, so each step is given frames to land in.
  void settle() {
    const double frame = latest(log, "frame");
    ASSERT_TRUE(eventually([&] { return latest(log, "frame") > frame + 20; }));
  }
  /// Tells which world is running: each here has a pool of another size.
  bool comes_to_a_pool_of(double size) {
    return eventually([&] { return latest(log, "active") + latest(log, "reserved") == size; });
  }
  void save_replay(const std::string& path, const char* pool) {
    ASSERT_EQ(run_salvo({"run", "playground", "--pool", pool, "--save-replay", path}).status, 0);
  }

  const std::string log = scratch / "run.csv";
};

TEST_F(FilesInAWindow, AReplayGivenAloneIsWatchedAndTheMouseLeadsToAnotherAndToPlay) {
  save_replay(scratch / "no-extension", "11");
  save_replay(scratch / "data/salvo/replays/mine.replay", "22");
  GameRig layout;
  layout.game.request(OpenFile{scratch / "no-extension"});
  const b2Vec2 way_out = place_of_button(layout, "replay", "Back to the game (Esc)");
  const b2Vec2 menu = place_of_button(layout, "places", "Menu");
  layout.game.request(AppAction::toggle_menu);
  const b2Vec2 files = place_of_button(layout, "menu", "Your files");
  setenv("XDG_DATA_HOME", (scratch / "data").c_str(), 1);
  layout.game.request(AppAction::toggle_files);
  layout.frames(1);
  unsetenv("XDG_DATA_HOME");
  const UserFiles& listed = layout.game.state().screens.find<FilesScreen>()->files();
  ASSERT_TRUE(eventually([&] { return listed.is_listed(); }));
  layout.frames(3);

  start({scratch / "no-extension", "--record", log});
  ASSERT_TRUE(comes_to_a_pool_of(11));
  settle();
  for (const b2Vec2 button : {menu, files}) {
    click(button);
    settle();
  }
  click(place_of_file_row(0));
  ASSERT_TRUE(comes_to_a_pool_of(22));
  settle();
  click(way_out);
  ASSERT_TRUE(comes_to_a_pool_of(11));
  click({300, 300});
  EXPECT_TRUE(eventually([&] { return latest(log, "peak_active") > 0; }));
  EXPECT_EQ(quit()["replay"]["diverged_at"], nullptr);
}

TEST_F(FilesInAWindow, AnotherToolsLogOpensOverTheGameWhichWaitsForIt) {
  start({SALVO_SOURCE_FOLDER "/tests/hardening/seeds/presentmon.csv", "--record", log});
  settle();
  EXPECT_THAT(csv_column(log, "ticks"), testing::Each(0));
  move({300, 300});
  xdotool({"key", "Escape"});
  EXPECT_TRUE(eventually([&] { return latest(log, "ticks") > 0; }));
  EXPECT_EQ(quit()["scene"], "Playground");
}

}  // namespace
}  // namespace salvo::test
