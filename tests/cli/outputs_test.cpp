#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/stat.h>

#include <csignal>

#include "helpers/process.hpp"
#include "support/json.hpp"
#include "world/replay/replay_file.hpp"

namespace salvo {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

class InAFolder : public testing::Test {
 protected:
  InAFolder() { std::ignore = scratch.write("log.csv", "frame,frame_ms\n0,16\n1,17\n"); }

  /// The line is run in the scratch folder, with the program as $0.
  [[nodiscard]] test::Words shell(const std::string& line) const {
    return {"sh", "-c", "cd \"$1\" && " + line, test::salvo_program(), scratch.path()};
  }
  [[nodiscard]] test::Finished salvo(const std::string& arguments) const {
    return test::Process(shell("\"$0\" " + arguments)).wait();
  }
  [[nodiscard]] std::string text_of(const std::string& name) const {
    return test::contents(scratch / name);
  }
  [[nodiscard]] bool has_recorded(const std::string& name) const {
    return test::eventually([&] { return !test::csv_column(scratch / name, "frame").empty(); });
  }

  test::Scratch scratch;
  const std::string run = "run rain --ticks 2 ";
  const std::string endless = "exec \"$0\" run pit --rate-scale 0.01 --ticks 1000000000 ";
};

TEST_F(InAFolder, AnOutputReplacesOnlyAnEmptyFileOrItsOwnKind) {
  const std::vector<std::pair<std::string, bool>> writers{{run + "--state ", true},
                                                          {run + "--screenshot ", true},
                                                          {"report log.csv --html ", true},
                                                          {"report log.csv --trace ", true},
                                                          {run + "--record ", false},
                                                          {run + "--save-replay ", false},
                                                          {"report log.csv --mangohud ", false}};
  for (const auto& [writer, can_be_made_again] : writers) {
    SCOPED_TRACE(writer);
    std::ignore = scratch.write("out", "");
    ASSERT_EQ(salvo(writer + "out").status, 0);
    const std::string written = text_of("out");
    for (const auto& other : writers) {
      if (other.first == writer) continue;
      const auto refused = salvo(other.first + "out");
      EXPECT_EQ(refused.status, 2) << other.first;
      EXPECT_THAT(refused.err, HasSubstr("--force"));
    }
    EXPECT_EQ(text_of("out"), written);
    EXPECT_EQ(salvo(writer + "out").status, can_be_made_again ? 0 : 2);
    std::ignore = scratch.write("out", "precious");
    EXPECT_EQ(salvo(writer + "out").status, 2);
    EXPECT_EQ(salvo(writer + "out --force").status, 0);
    EXPECT_EQ(text_of("out").substr(0, 8), written.substr(0, 8));
    EXPECT_FALSE(std::filesystem::exists(scratch / "out_2"));
  }
}

TEST_F(InAFolder, AnotherProgramsFileOfTheSameFormatIsNotOurOwnKind) {
  const std::string photo =
      std::string("\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\x02", 26) +
      std::string(11, '\0') + "IDAT\x78\x9C and so on";
  for (const auto& [writer, theirs] : std::vector<std::pair<std::string, std::string>>{
           {run + "--screenshot", photo},
           {run + "--state", "kind,price\n"},
           {"report log.csv --html", "<!DOCTYPE html>\n<title>Mine</title>"},
           {"report log.csv --trace", R"({"traceEvents":[]})"}}) {
    std::ignore = scratch.write("theirs", theirs);
    EXPECT_EQ(salvo(writer + " theirs").status, 2) << writer;
    EXPECT_EQ(text_of("theirs"), theirs);
  }
}

TEST_F(InAFolder, ARecordingsDescriptionReplacesOnlyAnEarlierOne) {
  std::ignore = scratch.write("res.json", R"({"format": 1})");
  EXPECT_THAT(salvo(run + "--record res").err, HasSubstr("res.json already exists"));
  EXPECT_EQ(text_of("res.json"), R"({"format": 1})");
  EXPECT_FALSE(std::filesystem::exists(scratch / "res"));
  std::ignore = scratch.write(
      "res.json",
      test::contents(SALVO_SOURCE_FOLDER "/tests/hardening/saved-by-0.1/recording.csv.json"));
  EXPECT_EQ(salvo(run + "--record res").status, 0);
  EXPECT_EQ(Json::parse(text_of("res.json"))["scene"], "Rain");
}

TEST_F(InAFolder, EvenForceNeverReplacesAnInputOrAnotherOutput) {
  std::ignore = scratch.write("mine.toml", "format = 1\n");
  std::ignore = scratch.write("log.csv.json", "{}");
  std::filesystem::create_symlink("mine.toml", scratch / "soft");
  std::filesystem::create_hard_link(scratch / "mine.toml", scratch / "hard");
  std::filesystem::create_symlink("new", scratch / "ahead");
  for (const std::string line :
       {"run mine.toml --state ./mine.toml", "run mine.toml --record soft",
        "run soft --screenshot hard", "run mine.toml --state /dev/stdout >> mine.toml",
        "report log.csv --trace log.csv.json", "report log.csv --html new --trace ahead",
        "run rain --state new --save-replay up/../new", "run rain --record new --state new.json"}) {
    const auto refused = salvo(line + " --force");
    EXPECT_EQ(refused.status, 2) << line;
    EXPECT_THAT(refused.err, HasSubstr("named twice")) << line;
  }
  EXPECT_EQ(text_of("mine.toml") + text_of("log.csv.json"), "format = 1\n{}");
}

TEST_F(InAFolder, ALinkIsJudgedByItsTargetAndStaysALink) {
  std::filesystem::create_symlink("log.csv", scratch / "to-log");
  std::filesystem::create_symlink("later/state.csv", scratch / "latest");
  EXPECT_EQ(salvo(run + "--state to-log").status, 2);
  for (int again = 0; again < 2; ++again) EXPECT_EQ(salvo(run + "--state latest").status, 0);
  EXPECT_TRUE(std::filesystem::is_symlink(scratch / "latest"));
  EXPECT_THAT(text_of("later/state.csv"), StartsWith("kind,"));
}

TEST_F(InAFolder, AnOpenFileOrAPipeIsAddedTo) {
  for (const auto& [redirected, first_line] : std::vector<std::pair<std::string, std::string>>{
           {"--state /dev/stdout >> notes", "kind,"},
           {"--state /dev/fd/3 3>> notes >> notes", "kind,"},
           {"--state notes >> notes", "kind,"},
           {"--state /dev/stdout | cat >> notes", "kind,"},
           {"--record /proc/self/fd/1 >> notes", "frame,"},
           {"--save-replay /dev/stdout --state /dev/stdout --force >> notes", "salvo-replay"}}) {
    std::ignore = scratch.write("notes", "earlier\n");
    EXPECT_EQ(salvo(run + "--json " + redirected).status, 0) << redirected;
    EXPECT_THAT(text_of("notes"),
                AllOf(StartsWith("earlier\n" + first_line), HasSubstr("state_hash")));
  }
  EXPECT_EQ(salvo(run + "--json --state /dev/stdout > notes").status, 0);
  EXPECT_THAT(text_of("notes"), AllOf(StartsWith("kind,"), HasSubstr("state_hash")));
  EXPECT_EQ(salvo(run + "--state /dev/stdin < log.csv").status, 1);
  EXPECT_THAT(text_of("log.csv"), StartsWith("frame,"));
}

TEST_F(InAFolder, TheSecondOfTwoRunsWithOneNewNameKeepsItsDataAndSaysSo) {
  const std::string outputs = "--save-replay same.replay --state same.csv";
  test::Process slow(shell(endless + "--record slow.csv " + outputs));
  ASSERT_TRUE(has_recorded("slow.csv"));
  ASSERT_EQ(salvo(run + outputs).status, 0);
  slow.signal(SIGTERM);
  const auto second = slow.wait();
  EXPECT_EQ(second.status, 0);
  EXPECT_THAT(second.err, AllOf(HasSubstr("same_2.replay"), HasSubstr("same_2.csv")));
  EXPECT_EQ(read_replay(scratch / "same.replay").scene.name, "Rain");
  EXPECT_EQ(read_replay(scratch / "same_2.replay").scene.name, "Pit");
}

TEST_F(InAFolder, AClosedTerminalEndsARunCleanly) {
  test::Words command = shell(endless + "--record run.csv --save-replay run.replay");
  command.insert(command.begin(), {"env", "--default-signal=HUP"});
  test::Process process(command);
  ASSERT_TRUE(has_recorded("run.csv"));
  process.signal(SIGHUP);
  EXPECT_EQ(process.wait().status, 0);
  EXPECT_EQ(read_replay(scratch / "run.replay").ticks,
            test::csv_column(scratch / "run.csv", "frame").size());
}

TEST_F(InAFolder, ASecondInterruptEndsARunThatIsStuck) {
  // Nothing reads the pipe, so the clean end waits for ever.
  ASSERT_EQ(mkfifo((scratch / "pipe").c_str(), 0600), 0);
  for (const std::string mode : {"run", ""}) {
    test::Process process(shell(fmt::format("exec \"$0\" {0} pit --ticks 1 --state pipe "
                                            "--save-replay ended{0}",
                                            mode)),
                          {"SDL_VIDEODRIVER=dummy"});
    ASSERT_TRUE(test::eventually([&] { return !text_of("ended" + mode).empty(); }));
    int sent = 0;
    test::eventually([&] {
      process.signal(SIGINT);
      return ++sent == 5;
    });
    EXPECT_EQ(process.wait().status, 130);
  }
}

TEST_F(InAFolder, EverySubcommandTakesVersionAndAnyFileName) {
  const std::string version = salvo("--version").out;
  for (const std::string words : {"rain", "run", "run rain", "replay x", "bench", "report x"}) {
    const auto answer = salvo(words + " --version");
    EXPECT_EQ(answer.status, 0) << words;
    EXPECT_EQ(answer.out, version);
  }
  for (const std::string name : {"[old]", "[a,b]", "[]", "{}", "++", "%%", "bench"}) {
    SCOPED_TRACE(name);
    const std::string quoted = " '" + name + "'";
    ASSERT_EQ(salvo(run + "--record" + quoted).status, 0);
    const auto report = salvo(fmt::format("report log.csv --json{0} --only{0}", quoted));
    ASSERT_EQ(report.status, 0) << report.err;
    EXPECT_EQ(Json::parse(report.out)["runs"][0]["name"], name);
    std::ignore = scratch.write(name, "format = 1\n");
    EXPECT_EQ(salvo("run --ticks 1" + quoted).status, 0);
  }
}

TEST(Run, AnOutputCannotReachItsInputThroughAFolderThatIsYetToBeMade) {
  const test::Scratch scratch;
  const std::string scene = scratch.write("x.toml", "format = 1\n");
  for (const char* detour : {"new/../x.toml", "a/b/.././../x.toml"}) {
    const auto run = test::run_salvo({"run", scene, "--state", scratch / detour, "--force"});
    EXPECT_EQ(run.status, 2) << run.err;
  }
  EXPECT_EQ(test::contents(scene), "format = 1\n");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 1);
}

TEST(Run, NorThroughALinkThatLeadsThroughOne) {
  const test::Scratch scratch;
  const std::string scene = scratch.write("x.toml", "format = 1\n");
  std::filesystem::create_symlink("new/../x.toml", scratch / "link");
  EXPECT_EQ(test::run_salvo({"run", scene, "--state", scratch / "link", "--force"}).status, 2);
  EXPECT_EQ(test::contents(scene), "format = 1\n");
}

}  // namespace
}  // namespace salvo
