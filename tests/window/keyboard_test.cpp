#include <fstream>
#include <numeric>

#include "window/real_window.hpp"

namespace salvo::test {
namespace {

/// Where a layout's keys are, as X key codes, which go by place. `stop` is a whole chord.
struct KeyPlaces {
  std::string layout;
  std::string a = "38", m = "58", q = "24", z = "52", stop = "60";
};

void PrintTo(const KeyPlaces& places, std::ostream* out) {  // NOLINT(readability-identifier-naming)
  *out << places.layout;
}

class RealKeyboard : public RealWindow, public testing::WithParamInterface<KeyPlaces> {
 protected:
  void start_with_layout() {
    ASSERT_EQ(on_display({"setxkbmap", GetParam().layout}).status, 0);
    start({"--record", log});
    ASSERT_TRUE(eventually([&] { return latest(log, "frame") > 3; }));
    move({300, 300});
  }
  /// The overlay takes one press or release a frame.
  void settle() {
    const double frame = latest(log, "frame");
    EXPECT_TRUE(eventually([&] { return latest(log, "frame") > frame + 12; }));
  }
  [[nodiscard]] double pool_size() const { return latest(log, "active") + latest(log, "reserved"); }
  [[nodiscard]] double ticks() const {
    const auto each_frame = csv_column(log, "ticks");
    return std::accumulate(each_frame.begin(), each_frame.end(), 0.0);
  }

  const std::string log = scratch / "run.csv";
  const std::string ctrl = "37+";
};

TEST_P(RealKeyboard, ShortcutsAndTheClipboardWork) {
  GameRig layout;
  const KeyPlaces& keys = GetParam();
  start_with_layout();
  xdotool({"key", "12", "41"});  // 3 for the shotgun, and F.
  ASSERT_TRUE(eventually([&] { return latest(log, "active") > 3; }));
  xdotool({"key", keys.m, "33"});  // P.
  EXPECT_TRUE(
      eventually([&] { return std::filesystem::exists(scratch / "config/salvo/settings.json"); }));
  settle();
  const double paused_at = ticks();
  xdotool({"key", keys.stop});
  EXPECT_TRUE(eventually([&] { return ticks() == paused_at + 1; }));
  xdotool({"key", "33"});

  click(middle_of(layout.game.widget_areas().details_button));
  settle();
  std::ofstream(scratch / "copied") << "1 234\n";
  const auto owner =
      start_on_display({"xclip", "-quiet", "-selection", "clipboard", scratch / "copied"});
  const auto clipboard = [&] { return on_display({"xclip", "-o", "-selection", "clipboard"}).out; };
  ASSERT_TRUE(eventually([&] { return clipboard() == "1 234\n"; }));
  click(layout.pool_field());
  settle();
  // Paste, select all, cut, undo the cut, and enter.
  xdotool({"key", ctrl + "55", ctrl + keys.a, ctrl + "53", ctrl + keys.z, "Return"});
  EXPECT_TRUE(eventually([&] { return pool_size() == 1234; }));
  EXPECT_EQ(clipboard(), "1 234");

  click(layout.pool_field());
  settle();
  xdotool({"key", ctrl + "54"});  // Copy.
  EXPECT_TRUE(eventually([&] { return clipboard() == "1,234"; }));
  xdotool({"key", ctrl + keys.q});
  EXPECT_TRUE(eventually([&] { return has_quit(); }));
}

INSTANTIATE_TEST_SUITE_P(
    Layouts, RealKeyboard,
    testing::Values(
        KeyPlaces{.layout = "ru"}, KeyPlaces{.layout = "gr"}, KeyPlaces{.layout = "de", .z = "29"},
        KeyPlaces{.layout = "fr", .a = "24", .m = "47", .q = "38", .z = "25", .stop = "50+59"}));

}  // namespace
}  // namespace salvo::test
