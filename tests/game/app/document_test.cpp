#include "game/state/document_controller.hpp"

#include <gmock/gmock.h>

#include "helpers/game_rig.hpp"
#include "helpers/scratch.hpp"
#include "support/files.hpp"

namespace salvo {
namespace {

class OpenSceneFile : public testing::Test {
 protected:
  void edit() {
    documents.editor().choose(Tool::box);
    documents.editor().handle({Pointer::Phase::press, {0, 0}});
    documents.editor().handle({Pointer::Phase::release, {2, 2}});
  }
  void rewrite(const std::string& text) {
    write_file_atomically(path, text);
    documents.update(5);
  }

  const std::string by_hand = "# Mine.\nformat = 1\nname = 'First'\n";
  test::Scratch scratch;
  std::string path = scratch.write("mine.toml", by_hand);
  Profile profile;
  Store store;
  std::string notice;
  DocumentController documents{
      std::make_shared<const Scene>(read_scene(path)),
      path,
      profile,
      store,
      {[](bool) {}, [this](std::string text, bool) { notice = std::move(text); }}};
};

TEST_F(OpenSceneFile, ReloadsWhenItChangesAndKeepsTheSceneIfItIsBad) {
  rewrite("format = 1\nname = 'Second'\n");
  EXPECT_EQ(documents.scene().name, "Second");
  rewrite("format = 1\ngravty = 1\n");
  EXPECT_EQ(documents.scene().name, "Second");
  EXPECT_THAT(notice, testing::HasSubstr("mine.toml:2: gravty"));
}

TEST(RevisedScene, KeepsTheUsersSettingsUnlessItChangesThemItself) {
  const Scene before = test::scene_of("");
  test::GameRig rig(Session(
      before, settings_for(before, {.pool_size = 50, .strategy = Strategy::none, .seed = 9})));
  rig.game.request(PlayAction::toggle_editing);
  rig.frames(1);
  rig.draw_a_box();
  rig.game.request(PlayAction::toggle_editing);
  rig.frames(1);
  ASSERT_EQ(rig.simulation().props().size(), 1U);
  const Settings chosen = rig.simulation().settings();
  EXPECT_EQ(chosen, (Settings{.pool_size = 50, .strategy = Strategy::none, .seed = 9}));
  EXPECT_EQ(carried_over(chosen, before, test::scene_of("[pool]\nsize = 8")).pool_size, 8U);
}

TEST_F(OpenSceneFile, NeitherAReloadNorASaveLosesTheOthersChanges) {
  edit();
  rewrite("format = 1\n");
  EXPECT_EQ(documents.scene().bodies.size(), 1U);
  documents.save(false);
  EXPECT_TRUE(documents.is_asking());
  EXPECT_EQ(test::contents(path), "format = 1\n");
}

TEST_F(OpenSceneFile, KeepsItsCommentsUnlessTheUserAgrees) {
  documents.save(false);
  edit();
  documents.save(false);
  ASSERT_TRUE(documents.is_asking());
  EXPECT_EQ(test::contents(path), by_hand);
  documents.answer(1);
  EXPECT_EQ(read_scene(path).bodies.size(), 1U);
  EXPECT_THAT(profile.recent_files(), testing::ElementsAre(path));
}

TEST_F(OpenSceneFile, ReopenedAfterSavingHasTheSavedWork) {
  rewrite("format = 1\n");
  edit();
  documents.open(path);
  documents.answer(0);
  EXPECT_EQ(documents.scene().bodies.size(), 1U);
}

TEST_F(OpenSceneFile, IfReadOnlyIsReplacedOnlyByAgreementAndKeepsItsPermissions) {
  rewrite("format = 1\n");
  std::filesystem::permissions(path, std::filesystem::perms::owner_read);
  edit();
  documents.save(false);
  ASSERT_TRUE(documents.is_asking());
  documents.answer(1);
  EXPECT_EQ(std::filesystem::status(path).permissions(), std::filesystem::perms::owner_read);
}

TEST(Editing, LeavingPlayRestoresTheSceneAndQuittingWithUnsavedWorkAsksFirst) {
  test::GameRig rig;
  const std::size_t built = rig.simulation().props().size();
  rig.game.request(Command(UseHand{HandAction::drop_box, {0, 20}}));
  rig.frames(2);
  rig.tap(SDLK_e);
  rig.frames(2);
  rig.game.request(EditorChange{[](Editor& editor) { editor.choose(Tool::circle); }});
  rig.click({400, 100});
  rig.tap(SDLK_e);
  rig.frames(1);
  EXPECT_EQ(rig.simulation().props().size(), built + 1);
  EXPECT_EQ(rig.fired(), 0U);

  rig.game.request(AppAction::quit);
  rig.frames(2);
  EXPECT_FALSE(rig.game.finished());
  rig.game.request(Answer{1});
  rig.frames(1);
  EXPECT_TRUE(rig.game.finished());
}

TEST(Editing, AFileDroppedOnTheWindowOpens) {
  const test::Scratch scratch;
  test::GameRig rig;
  SDL_Event drop{};
  drop.type = SDL_DROPFILE;
  drop.drop.file = SDL_strdup(scratch.write("dropped.toml", "format = 1").c_str());
  rig.game.handle(drop);
  EXPECT_EQ(rig.simulation().scene().name, "dropped");
}

}  // namespace
}  // namespace salvo
