// A cap on file size stands in for both disasters: at the cap a process is killed in mid-write, or,
// if it ignores that signal, its write fails as on a full disk.
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "game/editor/scene_file.hpp"
#include "game/profile/profile.hpp"
#include "helpers/process.hpp"
#include "helpers/scenes.hpp"
#include "lab/frames/recorder.hpp"

namespace salvo {
namespace {

constexpr int cap_bytes = 20;

/// Runs `work` in a child process, and gives its id.
pid_t start_child(const std::function<void()>& work) {
  const pid_t child = fork();
  if (child != 0) return child;
  try {
    work();
  } catch (const IoError&) {
    _exit(1);
  }
  _exit(0);
}

class InterruptedSave : public testing::TestWithParam<bool> {
 protected:
  static bool killed() { return GetParam(); }

  static void save_under_cap(const std::function<void()>& save) {
    const pid_t child = start_child([&] {
      const rlimit cap{cap_bytes, cap_bytes};
      const rlimit no_core{0, 0};
      setrlimit(RLIMIT_FSIZE, &cap);
      setrlimit(RLIMIT_CORE, &no_core);
      std::signal(SIGXFSZ, killed() ? SIG_DFL : SIG_IGN);
      save();
    });
    int status = 0;
    waitpid(child, &status, 0);
    EXPECT_EQ(WIFSIGNALED(status), killed());
  }

  test::Scratch scratch;
};

TEST_P(InterruptedSave, LeavesARecordingOrAnyOtherOutputAsItWas) {
  const std::string path = scratch.write("old", "precious");
  save_under_cap([&] { write_file_atomically(path, std::string(100, 'x')); });
  save_under_cap([&] { recording_file(path, IfExists::replace, "{}")(std::string(100, 'x')); });
  EXPECT_EQ(test::contents(path), "precious");
}

TEST_P(InterruptedSave, LeavesASceneAsItWas) {
  const std::string path = scratch.write("scene.toml", "format = 1\n");
  const Scene scene = load_scene("playground");
  save_under_cap([&] { SceneFile(path, std::nullopt).save(Document(scene), path); });
  EXPECT_EQ(test::contents(path), "format = 1\n");
}

TEST_P(InterruptedSave, LeavesSettingsAndProgressAsTheyWere) {
  const auto open = [&] { return Profile(scratch / "settings.json", scratch / "progress.json"); };
  open().set_preferences({.muted = true});
  open().record_win("first", {100, 2});
  save_under_cap([&] { open().set_preferences({.muted = false}); });
  save_under_cap([&] { open().record_win("first", {900, 3}); });
  Profile after = open();
  EXPECT_THAT(after.take_notices(), testing::IsEmpty());
  EXPECT_TRUE(after.preferences().muted);
  EXPECT_EQ(after.best("first").score, 100U);
}

INSTANTIATE_TEST_SUITE_P(, InterruptedSave, testing::Bool(),
                         [](const auto& kill) { return kill.param ? "killed" : "disk_full"; });

TEST(FullDisk, LeavesEachOutputOfTheProgramAsItWas) {
  const test::Scratch scratch;
  const std::string log = scratch.write("log.csv", "frame,frame_ms\n0,16\n1,17\n");
  const std::string file = scratch / "old é";
  for (const std::string flag : {"--record", "--save-replay", "--state", "--screenshot", "--html",
                                 "--trace", "--mangohud"}) {
    const bool reports = flag == "--html" || flag == "--trace" || flag == "--mangohud";
    std::ignore = scratch.write("old é", "precious");
    test::Words command{"prlimit", "--fsize=" + std::to_string(cap_bytes), SALVO_PROGRAM};
    const test::Words job =
        reports ? test::Words{"report", log} : test::Words{"run", "rain", "--ticks", "2"};
    command.insert(command.end(), job.begin(), job.end());
    command.insert(command.end(), {"--force", flag, file});
    EXPECT_EQ(test::Process(command).wait().status, 1) << flag;
    EXPECT_EQ(test::contents(file), "precious") << flag;
  }
}

TEST(TwoCopies, SavingAtTheSameMomentLoseNoWin) {
  const test::Scratch scratch;
  const auto open = [&] { return Profile({}, scratch / "progress.json"); };
  const auto win_levels = [&](const std::string& prefix) {
    return start_child([&] {
      for (int i = 0; i < 30; ++i) open().record_win(prefix + std::to_string(i), {1, 1});
    });
  };
  for (const pid_t child : {win_levels("a"), win_levels("b")}) waitpid(child, nullptr, 0);
  const Profile profile = open();
  for (int i = 0; i < 30; ++i) {
    ASSERT_EQ(profile.best("a" + std::to_string(i)).stars, 1) << i;
    ASSERT_EQ(profile.best("b" + std::to_string(i)).stars, 1) << i;
  }
}

TEST(UnwritableHome, TheGameStillPlaysAndRecordsElsewhere) {
  const test::Scratch scratch;
  // A file, since no permission would stop root.
  const std::string home = scratch.write("home", "");
  const auto played = test::run_salvo(
      {"--ticks", "3", "--uncapped", "--record", scratch / "à b/run.csv"},
      {"HOME=" + home, "XDG_DATA_HOME=", "XDG_CONFIG_HOME=", "SDL_VIDEODRIVER=dummy"});
  EXPECT_EQ(played.status, 0) << played.err;
  EXPECT_EQ(test::csv_column(scratch / "à b/run.csv", "frame").size(), 3U);
}

}  // namespace
}  // namespace salvo
