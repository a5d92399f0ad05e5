#include <gtest/gtest.h>
#include <imgui.h>
#include <imgui_internal.h>

#include "helpers/game_rig.hpp"
#include "helpers/process.hpp"
#include "world/replay/replay_file.hpp"

namespace salvo::test {
namespace {

struct DrawnPanel {
  std::string name;
  ImRect box;
};

std::vector<DrawnPanel> panels_on_screen() {
  std::vector<DrawnPanel> panels;
  for (const ImGuiWindow* window : ImGui::GetCurrentContext()->Windows) {
    const std::string name = window->Name;
    if (!window->Active || window->Hidden || window->ParentWindow != nullptr ||
        name.starts_with("Debug"))
      continue;
    ImRect box = window->Rect();
    if (name == "state" || name == "hints") box.Expand(-window->WindowPadding.y);  // No edge shows.
    panels.push_back({name, box});
  }
  return panels;
}

void expect_no_overlap(GameRig& rig, const std::string& screen, bool cannon_shows = true) {
  SCOPED_TRACE(screen);
  rig.game.set_viewport({rig.camera().size(), 1});
  rig.frames(4);
  const b2Vec2 size = rig.camera().size();
  const b2Vec2 cannon = rig.camera().to_screen(rig.simulation().cannon().position());
  const auto panels = panels_on_screen();
  ASSERT_FALSE(panels.empty());
  for (const DrawnPanel& one : panels) {
    EXPECT_TRUE(ImRect(0, 0, size.x, size.y).Contains(one.box)) << one.name << " is off the window";
    EXPECT_FALSE(cannon_shows && one.box.Contains(ImVec2(cannon.x, cannon.y)))
        << one.name << " covers the cannon";
    for (const DrawnPanel& other : panels) {
      // The buttons sit in a gap that the caption leaves for them.
      if (one.name >= other.name || (one.name == "menu buttons" && other.name == "state")) continue;
      EXPECT_FALSE(one.box.Overlaps(other.box)) << one.name << " overlaps " << other.name;
    }
  }
}

class Layout : public testing::TestWithParam<std::pair<float, float>> {
 protected:
  static Viewport viewport() { return {{GetParam().first, GetParam().second}, 1}; }
};

TEST_P(Layout, NothingOverlapsInThePlaygroundTheMenusOrTheEditor) {
  GameRig rig(viewport());
  expect_no_overlap(rig, "playground");
  for (const SDL_Keycode key : {SDLK_g, SDLK_SPACE, SDLK_s, SDLK_m}) rig.tap(key);
  expect_no_overlap(rig, "sandbox, paused, slow and muted");
  for (const Request& menu :
       Requests{PlayAction::show_levels, PlayAction::show_gallery, AppAction::toggle_help,
                AppAction::toggle_settings, FileAction::open_scene, AppAction::toggle_files,
                WorldAction::toggle_bench}) {
    rig.game.request(menu);
    expect_no_overlap(rig, "a menu", false);
    rig.tap(SDLK_ESCAPE);
  }
  rig.tap(SDLK_e);
  expect_no_overlap(rig, "editor");
}

TEST_P(Layout, NothingOverlapsInTheLessonOrWithTheWholeOverlay) {
  GameRig rig(viewport());
  rig.game.request(LessonAction::start);
  expect_no_overlap(rig, "lesson");
  EXPECT_TRUE(ImGui::FindWindowByName("lesson")->Active);
  EXPECT_TRUE(ImGui::FindWindowByName("parking")->Active);
  rig.game.request(WorldAction::toggle_details);
  expect_no_overlap(rig, "lesson with details");
  rig.tap(SDLK_TAB);
  expect_no_overlap(rig, "lesson with the overlay folded");
  rig.tap(SDLK_TAB);
  rig.game.request(LessonAction::leave);
  expect_no_overlap(rig, "playground with details");
}

TEST_P(Layout, NothingOverlapsInThePastOrOnTheCardOfTwoPasses) {
  GameRig rig(viewport());
  rig.frames(20);
  rig.game.request(Seek{5});
  rig.frames(20);
  expect_no_overlap(rig, "the past");
  rig.game.request(Command(Strategy::none));
  expect_no_overlap(rig, "the past with another pool");
  rig.tap(SDLK_SPACE);
  ASSERT_TRUE(eventually([&] {
    rig.frames(5);
    return ImGui::FindWindowByName("comparison") != nullptr && !rig.game.throttled();
  }));
  expect_no_overlap(rig, "two passes", false);
  EXPECT_EQ(ImGui::FindWindowByName("comparison")->ScrollMax.y, 0);
}

TEST_P(Layout, TheResultsCardFitsTheWindow) {
  GameRig rig(viewport());
  rig.game.request(OpenFile{SALVO_SOURCE_FOLDER "/tests/hardening/saved-by-0.1/recording.csv"});
  ASSERT_TRUE(eventually([&] {
    rig.frames(1);
    return ImGui::FindWindowByName("timings") != nullptr;
  }));
  expect_no_overlap(rig, "results card", false);
  EXPECT_EQ(ImGui::FindWindowByName("timings")->ScrollMax.y, 0);
}

TEST_P(Layout, NothingOverlapsInAnyLevel) {
  GameRig rig(viewport());
  for (std::size_t level = 0; level < shipped_levels().size(); ++level) {
    rig.game.request(PlayAction::show_levels);
    rig.game.request(OpenLevel{level});
    rig.frames(1);
    expect_no_overlap(rig, rig.simulation().scene().name);
    rig.tap(SDLK_TAB);
    expect_no_overlap(rig, rig.simulation().scene().name + " with the overlay");
  }
}

TEST_P(Layout, NothingOverlapsInADuel) {
  GameRig rig(viewport());
  rig.game.request(DuelAction::show_menu);
  expect_no_overlap(rig, "the duel menu", false);
  rig.game.request(Opponent::friend_here);
  rig.game.request(Command(SelectWeapon{2}));
  expect_no_overlap(rig, "a duel, with news of the pool");
  rig.tap(SDLK_TAB);
  expect_no_overlap(rig, "a duel with the overlay");
  rig.game.request(DuelAction::show_menu);
  rig.game.request(Opponent::friend_by_link);
  rig.game.request(Command(Trigger{true}));
  rig.frames(1);
  while (rig.simulation().duel()->player() == 0) rig.game.advance(5.0 / 60);
  rig.frames(1, 1);
  expect_no_overlap(rig, "the link's card", false);
  forget_match(path_of(rig.game.state().match));
}

TEST_P(Layout, NothingOverlapsInAReplayOrOnItsResultCard) {
  const auto replay = std::make_shared<Replay>(
      read_replay(SALVO_SOURCE_FOLDER "/tests/replays/01-first-light.replay"));
  GameRig rig(Session(ReplayPlayer(replay, {})), viewport());
  expect_no_overlap(rig, "replay");
  while (rig.simulation().ticks() < replay->ticks) rig.game.advance(4.0 / 60);
  ASSERT_EQ(rig.simulation().level()->outcome(), Outcome::won);
  expect_no_overlap(rig, "result", false);
  rig.tap(SDLK_TAB);
  expect_no_overlap(rig, "result with the overlay", false);
}

TEST(WrappedText, NeverEndsALineInsideANumber) {
  const GameRig rig;
  ImGui::NewFrame();
  ImGui::SetNextWindowSize(
      {text_width("it took 0.21", Font::body) + 2 * ImGui::GetStyle().WindowPadding.x, 200});
  ImGui::Begin("narrow");
  wrapped_text("it took 0.2156");
  EXPECT_NEAR(ImGui::GetItemRectSize().x,
              std::max(text_width("it took ", Font::body), text_width("0.2156", Font::body)), 5);
  ImGui::End();
  ImGui::Render();
}

INSTANTIATE_TEST_SUITE_P(Windows, Layout,
                         testing::Values(std::pair{800.0F, 600.0F}, std::pair{480.0F, 320.0F},
                                         std::pair{1280.0F, 720.0F}));

}  // namespace
}  // namespace salvo::test
