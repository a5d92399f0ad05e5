#include <numeric>

#include "window/real_window.hpp"

namespace salvo::test {
namespace {

double total_of(const std::string& recording, const std::string& column) {
  const auto values = csv_column(recording, column);
  return std::accumulate(values.begin(), values.end(), 0.0);
}

TEST_F(RealWindow, ClicksFireAndTheSliderAndItsFieldResize) {
  GameRig layout;
  const std::string log = scratch / "run.csv";
  start({"--record", log});
  ASSERT_TRUE(eventually([&] { return latest(log, "frame") > 3; }));

  for (int shots = 1; shots <= 3; ++shots) {
    click({300, 300});
    ASSERT_TRUE(eventually([&] { return total_of(log, "acquired") == shots; }));
  }
  const auto size = [&] { return latest(log, "active") + latest(log, "reserved"); };
  click(middle_of(layout.game.widget_areas().pool_slider));
  EXPECT_TRUE(eventually([&] { return size() > 300; }));
  click(middle_of(layout.game.widget_areas().details_button));
  const double opened_at = latest(log, "frame");
  ASSERT_TRUE(eventually([&] { return latest(log, "frame") > opened_at + 12; }));
  click(layout.pool_field());
  const double clicked_at = latest(log, "frame");
  ASSERT_TRUE(eventually([&] { return latest(log, "frame") > clicked_at + 12; }));
  xdotool({"key", "1", "2", "3", "4", "Return"});
  EXPECT_TRUE(eventually([&] { return size() == 1234; }));

  const Json summary = quit();
  EXPECT_EQ(summary["pool"]["acquired"], 3);
  EXPECT_EQ(summary["pool"]["size"], 1234);
}

TEST_F(RealWindow, TheRecordButtonWritesRowsWhosePhasesAddUp) {
  const GameRig layout;
  start({"--record", scratch / "first.csv"});
  ASSERT_TRUE(eventually([&] { return latest(scratch / "first.csv", "frame") > 3; }));
  move({300, 300});
  xdotool({"key", "F9"});
  click(middle_of(layout.game.widget_areas().record_button));
  ASSERT_TRUE(eventually([&] { return latest(user_file("recordings", ".csv"), "frame") > 10; }));
  EXPECT_EQ(quit()["pool"]["acquired"], 0);

  const std::string log = user_file("recordings", ".csv");
  EXPECT_GT(total_of(log, "render_ms"), 0);
  double phases_ms = 0;
  for (const char* phase :
       {"input_ms", "sim_ms", "history_ms", "render_ms", "ui_ms", "present_ms", "wait_ms"})
    phases_ms += total_of(log, phase);
  EXPECT_NEAR(phases_ms, total_of(log, "frame_ms"), 0.01);
}

TEST_F(RealWindow, LevelsAreOneClickAwayAndSettingsAndScreenshotsAreSaved) {
  const std::string log = scratch / "run.csv";
  start({"--record", log});
  ASSERT_TRUE(eventually([&] { return latest(log, "frame") > 3; }));
  click({45, 30});
  ASSERT_TRUE(eventually([&] {  // The game has stopped for the menu.
    const auto ticks = csv_column(log, "ticks");
    return ticks.size() > 8 && std::accumulate(ticks.end() - 5, ticks.end(), 0.0) == 0;
  }));
  xdotool({"key", "Right", "Return", "m", "F12"});
  ASSERT_TRUE(eventually([&] { return !user_file("screenshots", ".png").empty(); }));
  EXPECT_EQ(quit()["outcome"], "playing");
  EXPECT_EQ(Json::parse(contents(scratch / "config/salvo/settings.json"))["muted"], true);
}

TEST_F(RealWindow, ASceneIsBuiltUndoneRedoneSavedReopenedAndFiredAt) {
  GameRig layout;
  layout.game.request(FileAction::new_scene);
  layout.frames(3);
  const std::string log = scratch / "run.csv";
  // The overlay takes one press or release a frame, so each step is given frames to land in.
  const auto settle = [&] {
    const double frame = latest(log, "frame");
    EXPECT_TRUE(eventually([&] { return latest(log, "frame") > frame + 20; }));
  };
  const auto draw = [&](Tool tool, b2Vec2 from, b2Vec2 to) {
    click(middle_of(layout.game.widget_areas().button_for(tool)));
    settle();
    move(layout.camera().to_screen(from));
    xdotool({"mousedown", "1"});
    move(layout.camera().to_screen(to));
    xdotool({"mouseup", "1"});
  };
  start({"--record", log});
  settle();
  xdotool({"key", "ctrl+n"});
  settle();
  draw(Tool::box, {-6, 0}, {-3, 7});
  draw(Tool::circle, {10, 2}, {12, 2});
  xdotool({"key", "ctrl+z", "ctrl+z", "ctrl+y", "ctrl+s"});
  settle();
  xdotool({"key", "a", "Return"});
  ASSERT_TRUE(eventually([&] { return !user_file("scenes", ".toml").empty(); }));
  const std::string saved = user_file("scenes", ".toml");
  quit();
  const Scene scene = read_scene(saved);
  ASSERT_EQ(scene.bodies.size(), 2U);
  EXPECT_EQ(std::get<Box>(scene.bodies[1].shape).size.y, 7);

  const std::string second_log = scratch / "second.csv";
  start({saved, "--record", second_log});
  ASSERT_TRUE(eventually([&] { return latest(second_log, "frame") > 3; }));
  xdotool({"key", "2"});
  layout.tap(SDLK_e);
  layout.game.set_viewport({});
  click(layout.camera().to_screen({-5, 4}));
  EXPECT_TRUE(eventually([&] { return total_of(second_log, "hits") > 0; }));
  EXPECT_GT(quit()["ended"]["hit"], 0);
}

TEST_F(RealWindow, ASessionPlayedWithTheMouseReplaysToTheSameHash) {
  const GameRig layout;
  const std::string log = scratch / "run.csv";
  start({"--record", log, "--save-replay", scratch / "played.replay"});
  ASSERT_TRUE(eventually([&] { return latest(log, "frame") > 3; }));
  move({420, 400});
  xdotool({"mousedown", "1"});
  ASSERT_TRUE(eventually([&] { return total_of(log, "hits") > 3; }));
  xdotool({"mouseup", "1"});
  click(middle_of(layout.game.widget_areas().pool_slider));
  ASSERT_TRUE(eventually([&] { return total_of(log, "resized") > 0; }));
  xdotool({"key", "F10"});
  ASSERT_TRUE(eventually([&] { return !user_file("replays", ".replay").empty(); }));
  const Json played = quit();

  const Finished again = run_salvo({"replay", scratch / "played.replay", "--json"});
  EXPECT_EQ(again.status, 0) << again.err;
  EXPECT_EQ(Json::parse(again.out)["state_hash"], played["state_hash"]);
  EXPECT_EQ(Json::parse(again.out)["pool"], played["pool"]);
  EXPECT_EQ(run_salvo({"replay", user_file("replays", ".replay")}).status, 0);
}

}  // namespace
}  // namespace salvo::test
