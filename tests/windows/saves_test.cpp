// Built for Windows, whose files and locks follow rules of their own.
#include <gtest/gtest.h>

#include <cstdlib>
#include <thread>

#include "game/editor/autosave.hpp"
#include "game/profile/backup.hpp"
#include "game/profile/profile.hpp"
#include "game/profile/store.hpp"
#include "helpers/scratch.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/locations.hpp"

namespace salvo {
namespace {

namespace fs = std::filesystem;

TEST(WindowsSaves, AFailedSaveLeavesTheOldFileAndNoDraft) {
  const test::Scratch scratch;
  const std::string path = scratch.write("башня.toml", "precious");
  const auto fail_halfway = [](const TextSink& sink) {
    sink("half");
    throw IoError("no more");
  };
  EXPECT_THROW(OutputFile::write(path, fail_halfway, [](const fs::path& name) { return name; }),
               IoError);
  EXPECT_EQ(test::contents(path), "precious");
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch.path()), {}), 1);
}

TEST(WindowsSaves, ASaveWaitsForAProgramThatHasTheFileOpen) {
  const test::Scratch scratch;
  const std::string path = scratch.write("scene.toml", "old");
  std::ifstream scanner((fs::path(path)));
  const std::jthread closer([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    scanner.close();
  });
  write_file_atomically(path, "new");
  EXPECT_EQ(test::contents(path), "new");
}

/// A lock belongs to an open file, so two threads contend as two programs do.
TEST(WindowsSaves, TwoCopiesSavingAtTheSameMomentLoseNoWin) {
  const test::Scratch scratch;
  const auto open = [&] { return Profile({}, scratch / "progress.json"); };
  const auto win_levels = [&](const std::string& prefix) {
    for (int i = 0; i < 20; ++i) open().record_win(prefix + std::to_string(i), {1, 1});
  };
  std::thread other(win_levels, "a");
  win_levels("b");
  other.join();
  const Profile profile = open();
  for (int i = 0; i < 20; ++i) {
    ASSERT_EQ(profile.best("a" + std::to_string(i)).stars, 1) << i;
    ASSERT_EQ(profile.best("b" + std::to_string(i)).stars, 1) << i;
  }
}

TEST(WindowsSaves, AnAutosaveIsInTheUsersFolderAndIsOfferedOnlyOnceItsOwnerIsGone) {
  const test::Scratch scratch;
  const fs::path local = scratch.path() / "Ærø 太郎";
  _wputenv_s(L"LOCALAPPDATA", local.c_str());
  ASSERT_EQ(user_data_folder(), local / "salvo");
  auto owner = std::make_unique<Autosave>();
  owner->keep("format = 1\n");
  EXPECT_EQ(Autosave::claim_orphans(Autosave::Kind::scene).size(), 0U);
  owner.reset();
  EXPECT_EQ(Autosave::claim_orphans(Autosave::Kind::scene).size(), 1U);
}

TEST(WindowsSaves, AReadOnlyFileIsReplacedAndStaysReadOnlyWithNoDraftLeft) {
  const test::Scratch scratch;
  const fs::path path = scratch.write("scene.toml", "old");
  fs::permissions(path, fs::perms::owner_read);
  write_file_atomically(path, "new");
  EXPECT_EQ(test::contents(path), "new");
  EXPECT_EQ(fs::status(path).permissions() & fs::perms::owner_write, fs::perms::none);
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch.path()), {}), 1);
}

TEST(WindowsSaves, FilesAreRenamedDeletedExportedAndImported) {
  const test::Scratch scratch;
  _wputenv_s(L"APPDATA", (scratch.path() / "settings").c_str());
  _wputenv_s(L"LOCALAPPDATA", (scratch.path() / "Ærø").c_str());
  write_file_atomically(user_data_folder() / "scenes/башня.toml", "format = 1\n");
  const auto only_file = [] { return list_user_files(user_data_folder()).at(0); };
  rename_file(only_file(), "Tower");
  rename_file(only_file(), "tower 塔");
  delete_file(only_file());
  restore_file(only_file());

  Export exporting;
  while (exporting.step()) {
  }
  Import importing(scratch.write("all.zip", exporting.take_zip()));
  _wputenv_s(L"LOCALAPPDATA", (scratch.path() / "other").c_str());
  while (importing.step()) {
  }
  EXPECT_EQ(test::contents(user_data_folder() / "scenes/tower 塔.toml"), "format = 1\n");
}

}  // namespace
}  // namespace salvo
