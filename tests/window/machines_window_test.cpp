#include <gmock/gmock.h>
#include <imgui_internal.h>

#include <numeric>

#include "window/real_window.hpp"
#include "world/replay/replay_file.hpp"

namespace salvo::test {
namespace {

/// Builds with the mouse and keys alone. A second game in this process is given the same clicks, to
/// say where things are on the screen, and a replay tells what the machine then did.
class Workshop : public RealWindow {
 protected:
  void SetUp() override {
    RealWindow::SetUp();
    start({"--record", log_, "--save-replay", replay_});
    settle();
    xdotool({"key", "ctrl+n"});
    twin_.game.request(FileAction::new_scene);
    settle();
  }

  void press(b2Vec2 at) {
    click(at);
    twin_.click(at);
    twin_.frames(3);  // A checkbox may add a field above the next one.
    settle();
  }
  void use(Tool tool, b2Vec2 from, b2Vec2 to) {
    press(middle_of(twin_.game.widget_areas().button_for(tool)));
    for (const auto& [place, is_down] : {std::pair(from, true), {to, false}}) {
      const b2Vec2 point = twin_.camera().to_screen(place);
      move(point);
      xdotool({is_down ? "mousedown" : "mouseup", "1"});
      twin_.move(point);
      twin_.button(point, is_down);
    }
    settle();
  }
  [[nodiscard]] b2Vec2 field(const char* label) const {
    return middle_of(twin_.game.widget_areas().inspector_fields.at(label));
  }
  void choose(const char* label, float index, float of) {
    press(field(label));
    const ImRect list = ImGui::FindWindowByName("##Combo_00")->Rect();
    press({list.GetCenter().x, list.Min.y + 6 + (list.GetHeight() - 12) * (index + 0.5F) / of});
  }
  void type_in(const char* label, const std::string& number) {
    move(field(label));
    xdotool({"keydown", "ctrl", "click", "1"});
    settle();
    xdotool({"keyup", "ctrl", "type", "--", number});
    settle();
    xdotool({"key", "Return"});
    settle();
  }
  void play() {
    xdotool({"key", "e"});
    twin_.tap(SDLK_e);
    wait_ticks(40);
  }
  void hold(const std::string& key, int ticks) {
    xdotool({"keydown", key});
    wait_ticks(ticks);
    xdotool({"keyup", key});
  }
  void fire_at(b2Vec2 place) { press(twin_.camera().to_screen(place)); }
  void wait_ticks(int count) {
    twin_.frames(3);
    const auto ticks = [&] {
      const auto each_frame = csv_column(log_, "ticks");
      return std::reduce(each_frame.begin(), each_frame.end());
    };
    const double until = ticks() + count;
    ASSERT_TRUE(eventually([&] { return ticks() >= until; }));
  }

  struct Journey {
    float before_input_m = 0;  ///< The furthest that it got before a key or a shot.
    b2Vec2 furthest{0, 0};     ///< From where it started.
  };
  Journey journey_of(std::size_t body) {
    quit();
    const auto replay = std::make_shared<Replay>(read_replay(replay_));
    Session session(ReplayPlayer(replay, {}));
    const auto input = std::ranges::find_if(replay->commands, [](const StampedCommand& given) {
      return std::holds_alternative<Drive>(given.command) ||
             std::holds_alternative<Trigger>(given.command);
    });
    Journey journey;
    while (session.simulation().ticks() < replay->ticks) {
      if (input != replay->commands.end() && session.simulation().ticks() == input->tick)
        journey.before_input_m = journey.furthest.Length();
      session.tick();
      const Prop& prop = session.simulation().props()[body];
      const b2Vec2 gone = prop.pose().position - prop.origin;
      if (gone.Length() > journey.furthest.Length()) journey.furthest = gone;
    }
    EXPECT_EQ(session.summary().replay.value().matched_through, replay->ticks);
    return journey;
  }

 private:
  /// The panels take one press or release a frame.
  void settle() {
    twin_.frames(5);
    const double frame = latest(log_, "frame");
    ASSERT_TRUE(eventually([&] { return latest(log_, "frame") > frame + 8; }));
  }

  GameRig twin_;
  std::string log_ = scratch / "run.csv";
  std::string replay_ = scratch / "run.replay";
};

TEST_F(Workshop, ACarDrives) {
  use(Tool::box, {-6, 1.5F}, {0, 2.5F});
  for (const float x : {-5.0F, -1.0F}) {
    use(Tool::circle, {x, 1}, {x + 1, 1});
    use(Tool::motor, {x, 1}, {x, 1});
  }
  play();
  hold("d", 180);
  const Journey chassis = journey_of(1);
  EXPECT_LT(chassis.before_input_m, 0.1F);
  EXPECT_GT(chassis.furthest.x, 10);
}

TEST_F(Workshop, ACatapultThrows) {
  use(Tool::box, {-8, 1}, {-1, 2});
  use(Tool::circle, {-7.5F, 2.5F}, {-7.5F, 2.5F});
  use(Tool::motor, {-1.5F, 1.5F}, {-1.5F, 1.5F});
  choose("Run by", 2, 4);
  press(field("Limits"));
  type_in("Degrees a second", "-150");
  play();
  hold("x", 120);
  const Journey ball = journey_of(2);
  EXPECT_LT(ball.before_input_m, 0.1F);
  EXPECT_GT(ball.furthest.Length(), 10);
}

TEST_F(Workshop, ADrawbridgeFallsWhenItsRopeIsShot) {
  use(Tool::box, {0, 5}, {8, 6});
  use(Tool::hinge, {0.5F, 5.5F}, {0.5F, 5.5F});
  use(Tool::rope, {7.5F, 5.5F}, {0.5F, 14});
  play();
  xdotool({"key", "2"});
  fire_at({4, 11});
  wait_ticks(120);
  const Journey bridge = journey_of(1);
  EXPECT_LT(bridge.before_input_m, 0.1F);
  EXPECT_LT(bridge.furthest.y, -1.5F);
}

}  // namespace
}  // namespace salvo::test
