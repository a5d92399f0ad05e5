#include <gmock/gmock.h>

#include "game/state/document_controller.hpp"
#include "helpers/disk.hpp"
#include "support/files.hpp"
#include "support/locations.hpp"

namespace salvo {
namespace {

class Autosaving : public testing::Test {
 protected:
  std::unique_ptr<DocumentController> start() {
    auto documents = std::make_unique<DocumentController>(
        std::make_shared<const Scene>(blank_scene()), "", profile, store,
        DocumentController::Hooks{[](bool) {},
                                  [this](std::string text, bool) { notice = std::move(text); }});
    documents->offer_recovery();
    return documents;
  }
  std::unique_ptr<DocumentController> start_and_edit() {
    auto documents = start();
    documents->editor().choose(Tool::box);
    documents->editor().handle({Pointer::Phase::press, {0, 0}});
    documents->editor().handle({Pointer::Phase::release, {2, 2}});
    return documents;
  }

  test::FreshDataHome home;
  Profile profile;
  Store store;
  std::string notice;
};

TEST_F(Autosaving, WorkIsOfferedOnlyOnceItsOwnerHasGoneAndToOneCopyAtATime) {
  auto first = start_and_edit();
  first->update(5);
  const std::string work = first->document().text();
  EXPECT_FALSE(start()->is_asking());
  first.reset();

  const auto next = start();
  ASSERT_TRUE(next->is_asking());
  EXPECT_FALSE(start()->is_asking());
  next->answer(0);
  EXPECT_EQ(next->document().text(), work);
  next->when_saved_or_discarded([] {});
  next->answer(1);
  EXPECT_EQ(next->autosave(), std::nullopt);
  EXPECT_TRUE(std::filesystem::is_empty(user_data_folder() / "autosave"));
}

TEST_F(Autosaving, OneNamedAfterARunningProcessIsOfferedAndOutlastsLater) {
  // Version 0.1 named them by process id, and process 1 always runs.
  write_file_atomically(user_data_folder() / "autosave/1.toml", "format = 1\nname = 'Old'\n");
  const auto undecided = start();
  ASSERT_TRUE(undecided->is_asking());
  undecided->answer(2);
  undecided->update(5);
  const auto next = start();
  ASSERT_TRUE(next->is_asking());
  next->answer(0);
  EXPECT_EQ(next->scene().name, "Old");
}

TEST_F(Autosaving, AFailedWriteIsShownAndTriedAgain) {
  auto documents = start_and_edit();
  {
    const test::DiskIsFull full;
    documents->update(5);
  }
  EXPECT_THAT(notice, testing::HasSubstr("not autosaved"));
  documents->update(5);
  documents.reset();
  EXPECT_TRUE(start()->is_asking());
}

TEST_F(Autosaving, RecoveringOnAFullDiskKeepsTheOnlyCopy) {
  start_and_edit()->update(5);
  {
    const test::DiskIsFull full;
    const auto recovering = start();
    if (recovering->is_asking()) recovering->answer(0);
    recovering->update(5);
  }
  EXPECT_TRUE(start()->is_asking());
}

TEST_F(Autosaving, EachOfSeveralIsNamedAndPicturedInTurnAndKnowsItsFile) {
  const std::string file = home.scratch.write("keep.toml", "format = 1\nname = 'Keep'\n");
  Autosave().keep("format = 1\nname = 'Other'\n");
  Autosave().keep("format = 1\nname = 'Keep'\nwind = 2\n", file);

  const auto documents = start();
  std::vector<std::string> asked;
  for (; documents->question(); documents->answer(2)) {
    asked.push_back(documents->question()->text);
    EXPECT_THAT(asked.back(), testing::HasSubstr(documents->question()->picture.value().name));
  }
  EXPECT_THAT(asked,
              testing::ElementsAre(testing::StartsWith("1 of 2"), testing::StartsWith("2 of 2")));

  const auto next = start();
  if (next->question()->text.find("(keep.toml)") == std::string::npos) next->answer(2);
  next->answer(0);
  EXPECT_EQ(next->title(), "keep.toml (unsaved)");
  next->save(false);
  EXPECT_THAT(test::contents(file), testing::HasSubstr("wind = 2"));
}

TEST_F(Autosaving, RecoveredWorkAsksBeforeItReplacesAFileThatIsNewer) {
  const std::string file = home.scratch.write("keep.toml", "format = 1\n");
  Autosave().keep("format = 1\nwind = 2\n", file);
  std::filesystem::last_write_time(
      file, std::filesystem::file_time_type::clock::now() + std::chrono::minutes(1));

  const auto documents = start();
  documents->answer(0);
  documents->save(false);
  EXPECT_THAT(documents->question().value().text, testing::HasSubstr("has changed it"));
}

}  // namespace
}  // namespace salvo
