#include "game/profile/store.hpp"

#include <gmock/gmock.h>

#include "game/profile/backup.hpp"
#include "helpers/disk.hpp"
#include "helpers/scenes.hpp"
#include "support/files.hpp"
#include "support/locations.hpp"
#include "support/random.hpp"

namespace salvo::test {
namespace {

using FileTexts = std::map<std::string, std::string>;

class TheStore : public testing::Test {
 protected:
  static void keep(const FileTexts& files) {
    for (const auto& [place, text] : files) write_file_atomically(user_data_folder() / place, text);
  }

  static FileTexts kept() {
    FileTexts files;
    std::error_code none;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(user_data_folder(), none)) {
      const std::string place = entry.path().lexically_relative(user_data_folder());
      if (entry.is_regular_file() && !place.starts_with("trash/"))
        files[place] = contents(entry.path());
    }
    return files;
  }

  static UserFile only_file() { return list_user_files(user_data_folder()).at(0); }

  /// Leaves the data folder empty, as on another machine.
  static std::string exported(const FileTexts& files) {
    keep(files);
    Export job;
    while (job.step()) {
    }
    std::filesystem::remove_all(user_data_folder());
    return job.take_zip();
  }

  Imported imported(const std::string& zip) const {
    Import job(home.scratch.write("all.zip", zip));
    while (job.step()) {
    }
    return job.result();
  }

  static std::string zip_of(const std::string& listed, const FileTexts& files) {
    ZipWriter zip;
    zip.add("round/salvo-files.json",
            R"({"format": 1, "files": [{"saved_at": 1e99, "name": ")" + listed + "\"}]}", 0);
    for (const auto& [name, text] : files) zip.add("round/" + name, text, 0);
    return zip.finish();
  }

  FreshDataHome home;
  const FileTexts everything{{"scenes/башня v1.2.toml", "format = 1\n"},
                             {"scenes/no extension", "format = 1\n"},
                             {"recordings/run.csv", "frame_ms\n1\n"},
                             {"recordings/run.csv.json", "{}"},
                             {"replays/empty.replay", ""},
                             {"screenshots/a.png", std::string("\x89PNG\0", 5)},
                             {"autosave/1.toml", "format = 1\nwind = 1\n"}};
};

TEST_F(TheStore, ARecordingTakesItsDescriptionAlongAndNothingIsReplaced) {
  keep({{"recordings/run.csv", "rows"}, {"recordings/run.csv.json", "about"}});
  rename_file(only_file(), " good.csv ");
  delete_file(only_file());
  EXPECT_THAT(kept(), testing::IsEmpty());

  const UserFile deleted = only_file();
  ASSERT_TRUE(deleted.is_deleted);
  keep({{"recordings/good.csv", "newer"}});
  const UserFile restored{restore_file(deleted), deleted.kind, 0};
  for (const char* name : {"good", "", ".hidden", "../up", "what?"})
    EXPECT_THROW(rename_file(restored, name), InputError) << name;
  EXPECT_EQ(kept(), (FileTexts{{"recordings/good.csv", "newer"},
                               {"recordings/good_2.csv", "rows"},
                               {"recordings/good_2.csv.json", "about"}}));
}

TEST_F(TheStore, TheTrashKeepsAnOldFileForThirtyDaysFromItsDeletion) {
  const auto age = [](const std::filesystem::path& path, int days) {
    std::filesystem::last_write_time(
        path, std::filesystem::file_time_type::clock::now() - std::chrono::days(days));
  };
  const auto delete_new_file = [&] {
    keep({{"replays/a.replay", "a"}});
    age(user_data_folder() / "replays/a.replay", 400);
    return delete_file({user_data_folder() / "replays/a.replay", UserFileKind::replay, 0});
  };
  const auto first = delete_new_file();
  age(first.parent_path().parent_path(), 29);
  delete_new_file();
  EXPECT_TRUE(std::filesystem::exists(first));
  age(first.parent_path().parent_path(), 31);
  delete_new_file();
  EXPECT_EQ(list_user_files(user_data_folder()).size(), 2U);
}

TEST_F(TheStore, AnExportComesBackWholeAndImportingItAgainAddsNothing) {
  const std::string zip = exported(everything);
  const Imported first = imported(zip);
  EXPECT_EQ(first.added, 5U);
  EXPECT_TRUE(first.has_unsaved_work);
  EXPECT_EQ(imported(zip).known, 5U);
  EXPECT_EQ(kept(), everything);
}

TEST_F(TheStore, AnImportKeepsNewerWorkAndTheBetterOfEachResult) {
  const std::string zip = exported(
      {{"scenes/a.toml", "old"},
       {"progress.json",
        R"({"format": 1, "levels": {"a": {"score": 9, "stars": 3}, "b": {"score": 1, "stars": 1}}})"}});
  keep({{"scenes/a.toml", "new"}});
  imported(zip);
  const Imported again = imported(zip);
  EXPECT_EQ(kept(), (FileTexts{{"scenes/a.toml", "new"}, {"scenes/a_2.toml", "old"}}));

  Profile profile;
  profile.record_win("b", {5, 2});
  EXPECT_EQ(profile.take_wins_of(again.profile), 1);
  EXPECT_EQ(profile.best("a").stars, 3);
  EXPECT_EQ(profile.best("b").score, 5U);
}

TEST_F(TheStore, ImportedSettingsCountOnlyIfTheyAreNewer) {
  const auto settings = Profile::user_settings_file();
  write_file_atomically(settings, R"({"format": 1, "muted": true})");
  const std::string zip = exported({});
  EXPECT_FALSE(imported(zip).has_newer_settings);
  std::filesystem::remove(settings);
  EXPECT_TRUE(imported(zip).has_newer_settings);
  EXPECT_TRUE(imported(zip).profile.preferences().muted);
}

TEST_F(TheStore, ADamagedExportIsRefusedWholeOrComesBackWhole) {
  const std::string zip = exported(everything);
  Random random(1);
  int refusals = 0;
  for (int attempt = 0; attempt < 300; ++attempt) {
    std::string damaged = zip;
    const std::size_t place = random.bits() % zip.size();
    attempt % 10 == 0 ? damaged.resize(place)
                      : void(damaged[place] ^= static_cast<char>(1 + random.bits() % 255));
    const std::string said = refusal([&] { imported(damaged); });
    const bool is_refused = said.ends_with("Nothing was imported.");
    ASSERT_EQ(kept(), is_refused ? FileTexts() : everything) << place << ": " << said;
    refusals += is_refused ? 1 : 0;
    std::filesystem::remove_all(user_data_folder());
  }
  EXPECT_GT(refusals, 150);
}

TEST_F(TheStore, AnImportWritesOnlyThePlayersFilesAndRefusesWhatIsTooLarge) {
  for (const std::string name :
       {"../up.toml", "/abs.toml", "scenes/../../up.toml", "run.sh", "trash/a.toml"})
    EXPECT_THAT(refusal([&] {
                  imported(zip_of(name, {{name, "x"}}));
                }),
                testing::HasSubstr("never has"));
  EXPECT_THAT(refusal([&] {
                imported(zip_of("progress.json", {{"progress.json", "[1"}}));
              }),
              testing::HasSubstr("damaged"));

  // The size that the directory's last entry claims.
  std::string huge = zip_of("scenes/a.toml", {{"scenes/a.toml", "x"}});
  huge.replace(huge.rfind("PK\1\2") + 24, 4, "\xFF\xFF\xFF\x7F");
  EXPECT_THAT(refusal([&] { imported(huge); }), testing::HasSubstr("1,024 MB"));
  EXPECT_THAT(kept(), testing::IsEmpty());

  imported(zip_of("scenes/a:b.toml", {{"scenes/a:b.toml", "x"}}));
  EXPECT_EQ(kept(), (FileTexts{{"scenes/a-b.toml", "x"}}));
}

}  // namespace
}  // namespace salvo::test
