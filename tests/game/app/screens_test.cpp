#include <gtest/gtest.h>
#include <imgui.h>
#include <imgui_internal.h>

#include "game/screens/bench_screen.hpp"
#include "game/screens/edit_screen.hpp"
#include "game/screens/menu_screens.hpp"
#include "game/screens/play_screen.hpp"
#include "game/screens/prompt_screens.hpp"
#include "game/screens/result_screen.hpp"
#include "game/screens/watch_screen.hpp"
#include "helpers/game_rig.hpp"
#include "helpers/scratch.hpp"
#include "world/replay/replay_file.hpp"

namespace salvo::test {
namespace {

template <class Kind>
bool is_open(const GameRig& rig) {
  return rig.game.state().screens.find<Kind>() != nullptr;
}

class Screens : public testing::Test {
 protected:
  void ask(const Request& request) {
    rig.game.request(request);
    rig.frames(4);
  }
  /// Lets the panels see all the input so far, with no frame's start to carry out their requests.
  void only_draw() {
    for (int i = 0; i < 8; ++i) rig.game.draw_ui();
    rig.game.draw_world();
  }
  static ImRect panel(const char* id) { return ImGui::FindWindowByName(id)->Rect(); }
  void click_after_the_name() {
    rig.click({panel("inspector").Min.x + 150, panel("inspector").Min.y + 43});
  }

  GameRig rig;
  const GameState& state = rig.game.state();
};

TEST_F(Screens, DrawingAnAnswerLeavesTheWorldUntilTheNextFrame) {
  ask(PlayAction::toggle_editing);
  rig.draw_a_box();
  ask(PlayAction::toggle_editing);
  ask(Place::levels);
  ask(OpenLevel{0});
  ASSERT_TRUE(is_open<QuestionScreen>(rig));
  const std::uint64_t hash = rig.session.summary().state_hash;
  const ImRect question = panel("question");
  rig.click({question.GetCenter().x, question.Max.y - 22});  // Discard.
  only_draw();
  EXPECT_TRUE(state.documents.is_asking());
  EXPECT_EQ(rig.session.summary().state_hash, hash);
  rig.frames(1);
  EXPECT_EQ(rig.simulation().scene().name, "First Light");
  EXPECT_FALSE(state.screens.hides(Layer::world));
}

TEST_F(Screens, DrawingTheFileDialogOpensNothingUntilTheNextFrame) {
  const Scratch scratch;
  const std::string path = scratch.write("typed.toml", "format = 1");
  ask(FileAction::open_scene);
  for (const char letter : path) rig.type({letter});
  rig.tap(SDLK_RETURN);
  only_draw();
  EXPECT_TRUE(state.documents.is_asking());
  EXPECT_NE(rig.simulation().scene().name, "typed");
  rig.frames(1);
  EXPECT_EQ(rig.simulation().scene().name, "typed");
  EXPECT_FALSE(is_open<FileScreen>(rig));
}

TEST_F(Screens, DrawingTheEditorChangesNeitherTheToolNorTheDraft) {
  ask(PlayAction::toggle_editing);
  const Editor& editor = state.documents.editor();
  const std::string name = editor.document().draft().name;
  click_after_the_name();
  rig.type("!");
  rig.click(middle_of(rig.game.widget_areas().button_for(Tool::rope)));
  only_draw();
  EXPECT_EQ(editor.tool(), Tool::select);
  EXPECT_EQ(editor.document().draft().name, name);
  rig.frames(2);
  EXPECT_EQ(editor.tool(), Tool::rope);
  EXPECT_EQ(editor.document().scene().name, name + "!");
}

TEST_F(Screens, AClickOnUndoThatEndsTypingUndoesThatTyping) {
  ask(PlayAction::toggle_editing);
  rig.draw_a_box();
  ask(Navigation::back);
  const std::string with_the_box = state.documents.document().text();
  click_after_the_name();
  rig.frames(3);
  rig.type("!");
  rig.frames(2);
  // Undo is two rows and a separator above the first tool.
  const Area first_tool = rig.game.widget_areas().button_for(Tool::select);
  rig.click(middle_of(first_tool) - b2Vec2(0, 1.5F * first_tool.height()));
  rig.frames(4);
  EXPECT_EQ(state.documents.document().text(), with_the_box);
  EXPECT_TRUE(state.documents.editor().document().can_redo());
}

TEST_F(Screens, EscapeClosesThemOneAtATimeFromTheFront) {
  ask(WorldAction::toggle_bench);
  ask(AppAction::toggle_help);
  ask(FileAction::open_scene);
  ask(Navigation::back);
  EXPECT_FALSE(is_open<FileScreen>(rig));
  EXPECT_TRUE(is_open<HelpScreen>(rig));
  ask(Navigation::back);
  EXPECT_FALSE(is_open<HelpScreen>(rig));
  EXPECT_TRUE(is_open<BenchScreen>(rig));
  ask(Navigation::back);
  EXPECT_FALSE(state.screens.hides(Layer::world));
}

TEST_F(Screens, TheEditorGetsKeysOnlyInFrontAndAPromptStopsAllButQuit) {
  ask(PlayAction::toggle_editing);
  rig.draw_a_box();
  const std::string edited = state.documents.document().text();
  ask(WorldAction::toggle_pause);
  EXPECT_FALSE(state.world.paused());
  ask(AppAction::toggle_settings);
  ask(EditAction::undo);
  ask(PlayAction::toggle_editing);
  EXPECT_EQ(state.documents.document().text(), edited);
  EXPECT_TRUE(is_open<EditScreen>(rig));

  ask(FileAction::save_scene_as);
  ask(AppAction::toggle_settings);
  EXPECT_TRUE(is_open<SettingsScreen>(rig));
  ask(AppAction::quit);
  EXPECT_TRUE(is_open<QuestionScreen>(rig));
  EXPECT_FALSE(rig.game.finished());
}

TEST_F(Screens, WhatIsPlayedIsWhatWouldBeSaved) {
  EXPECT_EQ(&state.documents.scene(), &rig.session.scene());
  EXPECT_EQ(&state.documents.scene(), &rig.simulation().scene());
  ask(PlayAction::toggle_editing);
  rig.draw_a_box();
  EXPECT_NE(state.documents.document().text(), rig.simulation().scene().source);
  ask(PlayAction::toggle_editing);
  EXPECT_EQ(&rig.session.scene(), &rig.simulation().scene());
  EXPECT_EQ(rig.session.replay().scene.source, state.documents.document().text());
}

TEST(Watching, TakesNoRequestToEditOrSaveAndItsResultGoesWithARestart) {
  const auto replay = std::make_shared<Replay>(
      read_replay(SALVO_SOURCE_FOLDER "/tests/replays/01-first-light.replay"));
  GameRig rig(Session(ReplayPlayer(replay, {})));
  EXPECT_TRUE(is_open<WatchScreen>(rig));
  EXPECT_FALSE(is_open<PlayScreen>(rig));
  while (rig.simulation().ticks() < replay->ticks) rig.game.advance(4.0 / 60);
  for (const Request& request : Requests{PlayAction::toggle_editing, FileAction::save_scene_as}) {
    rig.game.request(request);
    rig.frames(1);
    EXPECT_FALSE(rig.game.state().screens.hides(Layer::world));
  }
  EXPECT_EQ(&rig.simulation().scene(), &replay->scene);
  EXPECT_TRUE(is_open<ResultScreen>(rig));
  rig.tap(SDLK_r);
  EXPECT_FALSE(is_open<ResultScreen>(rig));
}

}  // namespace
}  // namespace salvo::test
