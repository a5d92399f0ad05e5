#include "game/profile/user_files.hpp"

#include <gmock/gmock.h>

#include "helpers/process.hpp"

namespace salvo::test {
namespace {

TEST(UserFiles, ARecordingAndAReplayTellTheirSceneAndLength) {
  const Scratch scratch;
  const std::string scene = scratch.write("a.toml", "format = 1\nname = 'Café, \"settings\": {'\n");
  ASSERT_EQ(run_salvo({"run", scene, "--ticks", "90", "--record", scratch / "a.csv",
                       "--save-replay", scratch / "a.replay"})
                .status,
            0);
  const FileDetails replay = details_of({scratch / "a.replay", UserFileKind::replay, 0});
  EXPECT_EQ(replay.scene, "Café, \"settings\": {");
  EXPECT_EQ(replay.length_s, 1.5);

  const FileDetails recording = details_of({scratch / "a.csv", UserFileKind::recording, 0});
  const auto times = csv_column(scratch / "a.csv", "time_s");
  EXPECT_EQ(recording.scene, replay.scene);
  EXPECT_DOUBLE_EQ(
      recording.length_s.value_or(-1),
      times.back() + csv_column(scratch / "a.csv", "frame_ms").back() / 1000 - times.front());
}

TEST(UserFiles, ARowThatIsHalfWrittenIsLeftOutAndDamageGivesNoDetails) {
  const Scratch scratch;
  const std::string rows = "frame,time_s,frame_ms\n0,5,500\n1,5.5,250\n2,9";
  EXPECT_EQ(details_of({scratch.write("cut.csv", rows), UserFileKind::recording, 0}).length_s,
            0.75);
  for (const char* bytes : {"", "frame,time_s,frame_ms\n", "\xFF\xFE\x01", ",{",
                            "salvo-replay 1\n{\"name\":7,\"ticks\":-1,\"settings\":"}) {
    for (const UserFileKind kind : {UserFileKind::recording, UserFileKind::replay}) {
      const FileDetails details = details_of({scratch.write("bad", bytes), kind, 0});
      EXPECT_EQ(details.scene, "") << bytes;
      EXPECT_FALSE(details.length_s) << bytes;
    }
  }
}

TEST(UserFiles, AreListedNewestFirstWithoutTheirCompanions) {
  const Scratch scratch;
  for (const char* folder : {"recordings", "replays", "replays/folder.replay"})
    std::filesystem::create_directory(scratch / folder);
  int hours_ago = 0;
  for (const char* name : {"recordings/a.csv", "replays/z.replay", "recordings/a.csv.json",
                           "recordings/.half.csv", "recordings/m.CSV"}) {
    std::filesystem::last_write_time(
        scratch.write(name, "?"),
        std::filesystem::file_time_type::clock::now() - std::chrono::hours(hours_ago++));
  }
  const UserFiles files(scratch.path());
  ASSERT_TRUE(eventually([&] { return files.details(2) != nullptr; }));
  std::vector<std::string> names;
  for (const UserFile& file : files.files()) names.push_back(file.path.filename());
  EXPECT_THAT(names, testing::ElementsAre("a.csv", "z.replay", "m.CSV"));
  EXPECT_EQ(files.files()[1].kind, UserFileKind::replay);
}

}  // namespace
}  // namespace salvo::test
