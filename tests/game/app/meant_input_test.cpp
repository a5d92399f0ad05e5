// Input does what the player meant by it, and nothing else.
#include <gmock/gmock.h>

#include "game/screens/menu_screens.hpp"
#include "game/ui/imgui_versions.hpp"
#include "helpers/disk.hpp"
#include "helpers/panels.hpp"

namespace salvo::test {
namespace {

struct MeantInput : testing::Test, FreshDataHome, GameRig {
  [[nodiscard]] const WidgetAreas& areas() const { return game.widget_areas(); }
  [[nodiscard]] const DocumentController& documents() const { return game.state().documents; }

  void edit_own_file() {
    game.request(OpenFile{file});
    frames(1);
    tap(SDLK_e);
    frames(3);
  }

  [[nodiscard]] b2Vec2 field(const char* label) const {
    return middle_of(areas().inspector_fields.at(label));
  }

  void type_in(b2Vec2 at, const std::string& words) {
    click(at);
    frames(3);
    click(at);
    frames(3);
    tap_with_ctrl(SDLK_a);
    type(words);
  }

  const std::string file = scratch.write("mine.toml", "format = 1\nname = 'Old'\n");
};

TEST_F(MeantInput, TwoClicksWithNoMoveFireTheSameShotThoughTheCameraDrawsBack) {
  const b2Vec2 high(350, 110);
  click(high);
  const b2Vec2 first = simulation().cannon().target();
  frames(30, 3.0 / 60);
  ASSERT_GT(b2Distance(camera().to_world(high), first), 3);
  click(high);
  click(high + b2Vec2(1, 0));
  EXPECT_EQ(simulation().cannon().target(), first);

  click({500, 200});
  EXPECT_EQ(simulation().cannon().target(), camera().to_world({500, 200}));
}

TEST_F(MeantInput, ADoubleClickOnALevelsCardSpendsNoRound) {
  for (const int gap : {0, 6}) {
    tap(SDLK_ESCAPE);
    frames(4);
    double_click({400, 170}, gap);
    ASSERT_NE(simulation().level(), nullptr);
    EXPECT_EQ(simulation().cannon().rounds_fired(), 0U);
  }
  double_click({600, 300}, 2);
  EXPECT_EQ(simulation().cannon().rounds_fired(), 2U);
}

TEST_F(MeantInput, ADoubleClickOnDiscardAnswersOneQuestion) {
  for (const int gap : {0, 6}) {
    Autosave().keep("format = 1\n");
    Autosave().keep("format = 1\nwind = 1\n");
    game.offer_recovery();
    double_click(place_of_button(*this, "question", "Discard it"), gap);
    ASSERT_THAT(documents().question().value().text, testing::StartsWith("2 of 2"));
    game.request(Answer{1});
    frames(1);
  }
}

TEST_F(MeantInput, AClickDuringAPauseFiresNothingButAHeldButtonGoesOn) {
  tap(SDLK_SPACE);
  click({500, 300});
  frames(2);
  tap(SDLK_SPACE);
  frames(5);
  EXPECT_EQ(fired(), 0U);

  tap(SDLK_SPACE);
  button({500, 300}, true);
  tap(SDLK_PERIOD);
  EXPECT_EQ(fired(), 1U);
}

TEST_F(MeantInput, FireHeldByAKeyOutlastsTheSliderAndARestart) {
  key(SDLK_f, true);
  click(middle_of(areas().pool_slider));
  frames(4);
  EXPECT_NE(simulation().pool().def().size, 128U);
  for (int restarts = 0; restarts < 2; ++restarts) {
    const std::uint64_t before = fired();
    frames(20, 4.0 / 60);
    EXPECT_GT(fired(), before + 2);
    tap(SDLK_r);
  }
  key(SDLK_f, false);
  frames(10, 4.0 / 60);
  EXPECT_EQ(fired(), 0U);
}

TEST(AHeldDriveKey, OutlastsARestartAndAMenu) {
  GameRig rig(session_of("tank"));
  rig.tap(SDLK_h);
  rig.key(SDLK_d, true);
  for (const SDL_Keycode key : {SDLK_h, SDLK_r}) {
    rig.tap(key);
    rig.frames(1);
    EXPECT_EQ(rig.simulation().switches().held(KeyPair::a_d), 1);
  }
  rig.key(SDLK_d, false);
  rig.frames(1);
  EXPECT_EQ(rig.simulation().switches().held(KeyPair::a_d), 0);
}

TEST_F(MeantInput, EscClosesADropdownAndTheSaveDialogAtOnce) {
  tap(SDLK_e);
  frames(3);
  click(field("Overflow"));
  frames(4);
  ASSERT_TRUE(imgui::is_popup_open());
  tap(SDLK_ESCAPE);
  frames(2);
  EXPECT_FALSE(imgui::is_popup_open());

  tap_with_ctrl(SDLK_s);
  frames(8);
  ASSERT_TRUE(imgui::is_typing());
  tap(SDLK_ESCAPE);
  frames(4);
  EXPECT_FALSE(documents().is_asking());
}

TEST_F(MeantInput, EnterPressesTheLitButtonOfAQuestionAndFiresNothing) {
  edit_own_file();
  draw_a_box();
  game.request(FileAction::new_scene);
  frames(2);
  tap(SDLK_RETURN);
  frames(2);
  EXPECT_EQ(read_scene(file).bodies.size(), 1U);

  draw_a_box();
  game.request(OpenFile{file});
  frames(2);
  tap(SDLK_RIGHT);
  tap(SDLK_RETURN);
  frames(2);
  EXPECT_EQ(documents().title(), "mine.toml");
  EXPECT_EQ(fired(), 0U);
}

TEST_F(MeantInput, CtrlSSavesWhatIsStillBeingTyped) {
  edit_own_file();
  type_in(field("Name"), "New");
  tap_with_ctrl(SDLK_s);
  EXPECT_EQ(read_scene(file).name, "New");

  frames(30);
  type_in(field("Wind"), "2,5");
  tap_with_ctrl(SDLK_s);
  EXPECT_EQ(read_scene(file).wind, 2.5F);
}

TEST_F(MeantInput, WhatIsStillBeingTypedIsAutosavedAndQuittingAsksAboutIt) {
  edit_own_file();
  type_in(field("Name"), "Half");
  frames(6, 0.5);
  ASSERT_TRUE(imgui::is_typing());
  std::string kept;
  for (const auto& entry : std::filesystem::directory_iterator(user_data_folder() / "autosave"))
    kept += contents(entry.path());
  EXPECT_THAT(kept, testing::HasSubstr("\"Half\""));

  tap_with_ctrl(SDLK_q);
  EXPECT_FALSE(game.finished());
  EXPECT_TRUE(documents().question());
}

}  // namespace
}  // namespace salvo::test
