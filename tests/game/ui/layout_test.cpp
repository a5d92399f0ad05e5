#include <gtest/gtest.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <cstdlib>
#include "game/ui/imgui_versions.hpp"
#include "helpers/arena.hpp"
#include "helpers/fake_page.hpp"
#include "helpers/game_rig.hpp"
#include "helpers/panels.hpp"
#include "helpers/process.hpp"
#include "world/replay/replay_file.hpp"

namespace salvo::test {
namespace {

bool overlap(const Area& one, const Area& other) {
  const Area shared = one.within(other);
  return shared.width() > 0.5F && shared.height() > 0.5F;
}

void expect_sound_targets() {
  const float least = surface().fit.for_fingers ? 40 * surface().fit.scale : 0;
  for (const Target& one : surface().targets) {
    SCOPED_TRACE(fmt::format("“{}” in {}", one.label.c_str(), one.panel));
    EXPECT_FALSE(one.is_cut);
    EXPECT_GE(std::min(one.area.width(), one.area.height()), least);
    EXPECT_TRUE(one.shown.height() == 0 || one.shown.width() >= one.area.width() - scaled(8));
    for (const Target& other : surface().targets)
      EXPECT_FALSE(&one < &other && overlap(one.shown, other.shown)) << other.label.c_str();
  }
}

/// With `world_shows`, no panel but those that lie over the sky may cover any of the stage.
void expect_no_overlap(GameRig& rig, const std::string& screen, bool world_shows = true) {
  SCOPED_TRACE(screen);
  rig.game.set_viewport({rig.camera().size(), 1});
  rig.frames(5);
  const Camera& camera = rig.camera();
  if (camera.is_following()) rig.frames(2, 0.5);
  const b2Vec2 low = camera.to_screen(
      {rig.simulation().stage().lowerBound.x, rig.simulation().stage().upperBound.y});
  const b2Vec2 high = camera.to_screen(
      {rig.simulation().stage().upperBound.x, rig.simulation().stage().lowerBound.y});
  const Area stage{{low.x + 2, low.y + 2}, {high.x - 2, high.y - 2}};
  const auto panels = imgui::panels();
  ASSERT_FALSE(panels.empty());
  for (const imgui::Panel& one : panels) {
    const std::string_view name = one.name;
    SCOPED_TRACE(name);
    EXPECT_TRUE(ImRect(0, 0, camera.size().x, camera.size().y).Contains(ImRect(one.low, one.high)));
    EXPECT_FALSE(one.is_cut);
    const bool is_over_sky = name == "caption" || name == "offer" || name == "retake";
    EXPECT_FALSE(world_shows && !is_over_sky && overlap({one.low, one.high}, stage));
    for (const imgui::Panel& other : panels)
      EXPECT_FALSE(&one < &other && overlap({one.low, one.high}, {other.low, other.high}))
          << other.name;
  }
  expect_sound_targets();
  if (const char* folder = std::getenv("SALVO_SHOTS")) {
    rig.game.draw_world();
    rig.game.draw_ui();
    SDL_RenderFlush(rig.renderer.get());
    SDL_SaveBMP(
        rig.surface.get(),
        fmt::format("{}/{}x{} {}.bmp", folder, camera.size().x, camera.size().y, screen).c_str());
  }
}

/// In a phone's window it is played by touch.
class Layout : public testing::TestWithParam<std::pair<float, float>> {
 protected:
  Layout() { page.is_a_phone = std::min(GetParam().first, GetParam().second) < 500; }
  static Viewport viewport() { return {{GetParam().first, GetParam().second}, 1}; }

  FakePage page;
};

TEST_P(Layout, NothingOverlapsInThePlaygroundTheMenusOrTheEditor) {
  GameRig rig(viewport());
  expect_no_overlap(rig, "playground");
  for (const SDL_Keycode key : {SDLK_g, SDLK_SPACE, SDLK_s, SDLK_m}) rig.tap(key);
  expect_no_overlap(rig, "sandbox, paused, slow and muted");
  int count = 0;
  for (const Request& menu :
       Requests{Place::levels, Place::scenes, AppAction::toggle_menu, AppAction::toggle_help,
                AppAction::toggle_settings, FileAction::open_scene, AppAction::toggle_files,
                WorldAction::toggle_bench}) {
    rig.game.request(menu);
    expect_no_overlap(rig, fmt::format("menu {}", ++count), false);
    rig.tap(SDLK_ESCAPE);
  }
  rig.tap(SDLK_e);
  expect_no_overlap(rig, "editor");
  rig.tap(SDLK_TAB);
  expect_no_overlap(rig, "editor, with its other panel", false);
}

TEST_P(Layout, NothingOverlapsInTheLessonOrWithTheWholeOverlay) {
  GameRig rig(viewport());
  rig.game.request(LessonAction::start);
  expect_no_overlap(rig, "lesson");
  EXPECT_TRUE(ImGui::FindWindowByName("lesson")->Active);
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
  EXPECT_TRUE(page.is_a_phone || ImGui::FindWindowByName("comparison")->ScrollMax.y == 0);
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
  rig.game.request(TimingsRequest{ToggleDetails{}});
  expect_no_overlap(rig, "results card in full", false);
}

TEST_P(Layout, NothingOverlapsInAnyLevel) {
  GameRig rig(viewport());
  rig.game.request(AppAction::toggle_settings);
  rig.game.request(Preferences{.reduced_motion = true});  // Or a phone would open with a close-up.
  for (std::size_t level = 0; level < shipped_levels().size(); ++level) {
    rig.game.request(Place::levels);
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
  expect_no_overlap(rig, "replay", false);
  while (rig.simulation().ticks() < replay->ticks) rig.game.advance(4.0 / 60);
  ASSERT_EQ(rig.simulation().level()->outcome(), Outcome::won);
  expect_no_overlap(rig, "result", false);
  rig.tap(SDLK_TAB);
  expect_no_overlap(rig, "result with the overlay", false);
}

TEST_P(Layout, ALargerScaleLaysThePanelsOutAnew) {
  GameRig rig(viewport());
  rig.game.request(AppAction::toggle_settings);
  rig.game.request(Preferences{.ui_scale = Preferences::max_ui_scale});
  expect_no_overlap(rig, "large settings", false);
  rig.tap(SDLK_ESCAPE);
  expect_no_overlap(rig, "large playground");
}

TEST_P(Layout, TheCardOfALevelThatSeemsLostShowsWhole) {
  const Scene scene =
      scene_of(cannon_with("grenade", 1) + ground() + body("target", {20, -0.48F}) +
               "[level]\nhint = 'Silence the gunner first. Fire will take the hall and the top of "
               "the keep, but its stone foot needs a cannonball or two.'\n"
               "[projectile.grenade]\nradius = 0.3\nlifetime = 30\non_hit = 'bounce'\nblast = { "
               "radius = 1, power = 1 }");
  GameRig rig({scene, default_settings(scene)}, viewport());
  for (const Command& command : {Command(Aim{{-1, 0}}), Command(Trigger{true})})
    rig.game.request(command);
  rig.frames(60, 5.0 / 60);
  ASSERT_TRUE(rig.simulation().level()->seems_lost());
  expect_no_overlap(rig, "seems lost", false);
  EXPECT_EQ(ImGui::FindWindowByName("result")->ScrollMax.y, 0);
}

TEST_P(Layout, TheLastLevelLeadsToTheEnding) {
  const auto replay = std::make_shared<Replay>(read_replay(
      SALVO_SOURCE_FOLDER "/tests/replays/" + shipped_levels().back().stem().string() + ".replay"));
  Scene scene = read_scene(shipped_levels().back());
  Session session(scene, default_settings(scene));
  for (const auto& [tick, command] : replay->commands) {
    while (session.simulation().ticks() < tick) session.tick();
    session.apply(command);
  }
  while (session.simulation().ticks() < replay->ticks) session.tick();
  GameRig rig(std::move(session), viewport());
  expect_no_overlap(rig, "the last result", false);
  EXPECT_EQ(ImGui::FindWindowByName("result")->ScrollMax.y, 0);
  click_button(rig, "result", "The ending");
  expect_no_overlap(rig, "the ending", false);
  click_button(rig, "ending", "Close");
  EXPECT_EQ(rig.simulation().scene().name, "The Summit");
  EXPECT_FALSE(rig.game.state().screens.has(Layer::result));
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
                                         std::pair{1280.0F, 720.0F}, std::pair{360.0F, 640.0F},
                                         std::pair{844.0F, 390.0F}));

}  // namespace
}  // namespace salvo::test
