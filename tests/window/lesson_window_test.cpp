#include <gmock/gmock.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "window/real_window.hpp"

namespace salvo::test {
namespace {

/// Follows the game through a recording of it.
class LessonInAWindow : public RealWindow {
 protected:
  /// The panels take one press or release a frame, so each click is given frames to land in.
  void press(b2Vec2 at) {
    click(at);
    const double frame = latest(log, "frame");
    ASSERT_TRUE(eventually([&] { return latest(log, "frame") > frame + 3; }));
  }
  void hold_fire_until(const char* column) {
    move({600, 300});
    xdotool({"mousedown", "1"});
    const auto count = [&] { return std::ranges::count(csv_column(log, column), 1); };
    const auto before = count();
    EXPECT_TRUE(eventually([&] { return count() >= before + 3; })) << column;
    xdotool({"mouseup", "1"});
  }
  /// The lesson takes back a choice that is made before it has timed how things were.
  void let_it_time(double seconds) {
    const auto ticks = [&] {
      const auto each_frame = csv_column(log, "ticks");
      return std::reduce(each_frame.begin(), each_frame.end());
    };
    const double until = ticks() + seconds * ticks_per_second;
    ASSERT_TRUE(eventually([&] { return ticks() >= until; }));
  }
  /// Next does nothing until the step is done.
  bool go_on_until(
      const char* column, double value, const std::function<void()>& act = [] {}) {
    return eventually([&] {
      act();
      press(middle_of(next));
      return latest(log, column) == value;
    });
  }
  template <class Choice, std::size_t count>
  void choose(const std::array<Area, count>& buttons, Choice choice) {
    press(middle_of(buttons.at(static_cast<std::size_t>(choice))));
  }

  const std::string log = scratch / "run.csv";
  Area next;
};

TEST_F(LessonInAWindow, TheMouseLeadsFromTheOfferToTheEnd) {
  GameRig layout;
  const WidgetAreas& areas = layout.game.widget_areas();
  layout.game.start_recording(scratch / "layout.csv", IfExists::refuse);
  layout.frames(3);
  next = areas.lesson_button;
  start({"--record", log});
  ASSERT_TRUE(eventually([&] { return latest(log, "frame") > 3; }));
  ASSERT_TRUE(go_on_until("setting_pool", 36));
  layout.game.request(LessonAction::start);
  layout.game.request(WorldAction::toggle_details);
  layout.frames(4);
  next = areas.lesson_button;

  hold_fire_until("acquired");
  ASSERT_TRUE(go_on_until("setting_overflow", static_cast<int>(Overflow::drop)));

  press({areas.pool_slider.low.x + 2, middle_of(areas.pool_slider).y});
  hold_fire_until("dropped");
  ASSERT_TRUE(go_on_until("setting_pool", 2));

  press(middle_of(areas.details_button));
  choose(areas.overflow_buttons, Overflow::recycle);
  hold_fire_until("recycled");
  ASSERT_TRUE(go_on_until("setting_pool", 2000));

  let_it_time(2);
  ASSERT_TRUE(eventually([&] {
    choose(areas.strategy_buttons, Strategy::stacked);
    press(middle_of(next));
    return latest(log, "live") > 100;  // The next step's fountain.
  }));

  let_it_time(5);
  // The step about recording needs no more than its Next button.
  ASSERT_TRUE(
      go_on_until("setting_pool", 64, [&] { choose(areas.flight_buttons, Flight::coast); }));

  hold_fire_until("acquired");
  xdotool({"keydown", "BackSpace"});
  ASSERT_TRUE(eventually([&] { return std::ranges::count(csv_column(log, "rewound"), 1) > 20; }));
  xdotool({"keyup", "BackSpace"});
  press({areas.pool_slider.low.x + 2, middle_of(areas.pool_slider).y});
  // Space starts the second pass and closes its card, and only pauses it in between. Finish then
  // leads back to the playground.
  ASSERT_TRUE(go_on_until("setting_pool", 128, [&] { xdotool({"key", "space"}); }));
  EXPECT_THAT(csv_column(log, "setting_flight"),
              testing::Contains(static_cast<int>(Flight::coast)));
  EXPECT_EQ(quit()["scene"], "Playground");
  EXPECT_EQ(Json::parse(contents(scratch / "config/salvo/settings.json"))["offers_lesson"], false);
}

}  // namespace
}  // namespace salvo::test
