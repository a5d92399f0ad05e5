#include <gmock/gmock.h>

#include "game/screens/files_screen.hpp"
#include "game/state/gallery.hpp"
#include "helpers/disk.hpp"
#include "helpers/panels.hpp"
#include "helpers/process.hpp"

namespace salvo::test {
namespace {

using testing::ElementsAre;

struct YourFiles : testing::Test, FreshDataHome, GameRig {
  const FilesView& listed() {
    EXPECT_TRUE(eventually([&] {
      frames(1);
      const auto* screen = game.state().screens.find<FilesScreen>();
      return screen != nullptr && screen->files().is_listed();
    }));
    frames(3);
    return game.state().screens.find<FilesScreen>()->view();
  }

  std::vector<std::string> names() {
    const FilesView& view = listed();
    std::vector<std::string> found;
    for (const std::size_t row : view.rows)
      found.push_back(name_of_file(view.files[row].path) +
                      (view.files[row].is_deleted ? " (deleted)" : ""));
    return found;
  }

  void enter_name(const std::string& name) {
    frames(8);
    type(name);
    tap(SDLK_RETURN);
    frames(5);
  }

  void save_scene_as(const std::string& name) {
    game.request(FileAction::save_scene_as);
    enter_name(name);
  }
};

TEST_F(YourFiles, ANameWithAFullStopGetsItsExtensionAndItsCard) {
  save_scene_as("beach v1.2");
  EXPECT_EQ(game.state().documents.title(), "beach v1.2.toml");
  write_file_atomically(user_data_folder() / "scenes/old v0.2", "format = 1\n");
  std::vector<std::string> cards;
  for (const GalleryCard& card : gallery_cards({{"playground", simulation().scene()}}, {}))
    cards.push_back(card.scene.name);
  EXPECT_THAT(cards, testing::UnorderedElementsAre("beach v1.2", "old v0.2", "Playground"));
}

TEST_F(YourFiles, TheOpenSceneFollowsARenameAndIsUnsavedAfterADeleteThatCanBeUndone) {
  save_scene_as("first");
  tap(SDLK_F3);
  ASSERT_THAT(names(), ElementsAre("first"));
  tap(SDLK_F2);
  enter_name("a/b");
  EXPECT_THAT(notice(), testing::HasSubstr("A name cannot"));
  enter_name("second");
  EXPECT_THAT(names(), ElementsAre("second"));
  EXPECT_EQ(game.state().documents.title(), "second.toml");

  tap(SDLK_DELETE);
  EXPECT_THAT(names(), ElementsAre("second (deleted)"));
  EXPECT_THAT(game.state().documents.title(), testing::EndsWith("(unsaved)"));
  tap_with_ctrl(SDLK_z);
  EXPECT_THAT(names(), ElementsAre("second"));
  EXPECT_EQ(read_scene(user_data_folder() / "scenes/second.toml").name, "Playground");
}

TEST_F(YourFiles, ADoubleClickOnDeleteDeletesOneAndEscLeavesANameAsItWas) {
  write_file_atomically(user_data_folder() / "replays/a.replay", "a");
  write_file_atomically(user_data_folder() / "replays/b.replay", "b");
  tap(SDLK_F3);
  listed();
  tap(SDLK_F2);
  frames(8);
  type("other");
  tap(SDLK_ESCAPE);
  frames(4);
  ASSERT_THAT(names(), ElementsAre("b", "a"));

  const ImGuiWindow& list = *ImGui::FindWindowByName("your files")->DC.ChildWindows[0];
  double_click({list.Pos.x + list.Size.x - 45, place_of_file_row(0).y}, 6);
  EXPECT_THAT(names(), ElementsAre("b (deleted)", "a"));
}

TEST_F(YourFiles, ADoubleClickOnOkRenamesAndDoesNotDelete) {
  write_file_atomically(user_data_folder() / "replays/a.replay", "a");
  tap(SDLK_F3);
  listed();
  tap(SDLK_F2);
  frames(8);
  type("other");
  const ImGuiWindow& list = *ImGui::FindWindowByName("your files")->DC.ChildWindows[0];
  double_click({list.Pos.x + list.Size.x - 45, place_of_file_row(0).y}, 6);
  EXPECT_THAT(names(), ElementsAre("other"));
}
TEST_F(YourFiles, ARecordingThatIsUnderWayStays) {
  tap(SDLK_F9);
  ASSERT_TRUE(eventually([&] { return !list_user_files(user_data_folder()).empty(); }));
  tap(SDLK_F3);
  listed();
  tap(SDLK_DELETE);
  EXPECT_THAT(notice(), testing::HasSubstr("still being recorded"));
  EXPECT_FALSE(listed().files.at(0).is_deleted);
}

TEST_F(YourFiles, AnExportOpensAsAnImport) {
  save_scene_as("mine");
  tap(SDLK_F3);
  listed();
  click_button(*this, "your files", "Export all");
  listed();
  const std::string said = notice();
  ASSERT_THAT(said, testing::StartsWith("Exported everything to /"));

  std::filesystem::remove_all(user_data_folder());
  game.request(OpenFile{said.substr(said.find('/'))});
  frames(1);
  EXPECT_THAT(names(), ElementsAre("mine"));
  EXPECT_EQ(notice(), "Imported 1 file.");
}

}  // namespace
}  // namespace salvo::test
