#include <numeric>

#include "window/real_window.hpp"

namespace salvo::test {
namespace {

double total_of(const std::string& recording, const std::string& column) {
  const auto values = csv_column(recording, column);
  return std::accumulate(values.begin(), values.end(), 0.0);
}

TEST_F(RealWindow, ClicksFireAndTheSliderAndItsFieldResize) {
  const GameRig layout;
  const std::string log = scratch / "run.csv";
  start({"--record", log});
  ASSERT_TRUE(eventually([&] { return latest(log, "frame") > 3; }));

  for (int shots = 1; shots <= 3; ++shots) {
    click({300, 300});
    ASSERT_TRUE(eventually([&] { return total_of(log, "acquired") == shots; }));
  }
  const auto size = [&] { return latest(log, "active") + latest(log, "reserved"); };
  click(middle_of(layout.game.overlay().controls().slider()));
  EXPECT_TRUE(eventually([&] { return size() > 300; }));
  click(middle_of(layout.game.overlay().controls().field()));
  xdotool({"key", "1", "2", "3", "4", "Return"});
  EXPECT_TRUE(eventually([&] { return size() == 1234; }));

  const Json summary = quit();
  EXPECT_EQ(summary["fired"], 3);
  EXPECT_EQ(summary["pool"]["size"], 1234);
}

TEST_F(RealWindow, TheRecordButtonWritesRowsWhosePhasesAddUp) {
  const GameRig layout;
  start({"--record", scratch / "first.csv"});
  ASSERT_TRUE(eventually([&] { return latest(scratch / "first.csv", "frame") > 3; }));
  move({300, 300});
  xdotool({"key", "F9"});
  click(middle_of(layout.game.overlay().record_button()));
  ASSERT_TRUE(eventually([&] { return latest(user_file("recordings", ".csv"), "frame") > 10; }));
  EXPECT_EQ(quit()["fired"], 0);

  const std::string log = user_file("recordings", ".csv");
  EXPECT_GT(total_of(log, "render_ms"), 0);
  double phases_ms = 0;
  for (const char* phase : {"input_ms", "sim_ms", "render_ms", "ui_ms", "present_ms", "wait_ms"})
    phases_ms += total_of(log, phase);
  EXPECT_NEAR(phases_ms, total_of(log, "frame_ms"), 0.01);
}

TEST_F(RealWindow, LevelsAreOneClickAwayAndSettingsAndScreenshotsAreSaved) {
  const std::string log = scratch / "run.csv";
  start({"--record", log});
  ASSERT_TRUE(eventually([&] { return latest(log, "frame") > 3; }));
  click({70, 60});
  ASSERT_TRUE(eventually([&] {  // The game has stopped for the menu.
    const auto ticks = csv_column(log, "ticks");
    return ticks.size() > 8 && std::accumulate(ticks.end() - 5, ticks.end(), 0.0) == 0;
  }));
  xdotool({"key", "Right", "Return", "m", "F12"});
  ASSERT_TRUE(eventually([&] { return !user_file("screenshots", ".png").empty(); }));
  EXPECT_EQ(quit()["outcome"], "playing");
  EXPECT_EQ(Json::parse(contents(scratch / "config/salvo/settings.json"))["muted"], true);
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
  click(middle_of(layout.game.overlay().controls().slider()));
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
