#include <gmock/gmock.h>

#include <csignal>

#include "helpers/process.hpp"
#include "support/json.hpp"
#include "world/replay/replay_file.hpp"

namespace salvo {
namespace {

using test::run_salvo;
using testing::HasSubstr;

TEST(ReplayCommand, VerifiesDivergesAndRefusesDamageWithTheRightStatus) {
  const test::Scratch scratch;
  const std::string path = scratch / "run.replay";
  const test::Words save{"run", "pit",    "--ticks",       "30", "--rate-scale",
                         "0.2", "--json", "--save-replay", path};
  const Json original = Json::parse(run_salvo(save).out);
  EXPECT_EQ(run_salvo(save).status, 2);

  const auto verified = run_salvo({"replay", path, "--json"});
  EXPECT_EQ(verified.status, 0);
  EXPECT_EQ(Json::parse(verified.out)["state_hash"], original["state_hash"]);

  Replay foreign = read_replay(path);
  foreign.build = "9.9, Elsewhere";
  ++foreign.checkpoints.at(16).hash;
  const auto diverged =
      run_salvo({"replay", scratch.write("other.replay", to_text(foreign)), "--json"});
  EXPECT_EQ(diverged.status, 1);
  EXPECT_THAT(diverged.err,
              testing::AllOf(HasSubstr("diverged at tick 17"), HasSubstr("Elsewhere")));
  EXPECT_EQ(Json::parse(diverged.out)["ticks"], 30);
  EXPECT_EQ(run_salvo({"replay", scratch / "other.replay", "--strategy", "none"}).status, 0);

  const auto damaged =
      run_salvo({"replay", scratch.write("cut.replay", test::contents(path).substr(0, 900))});
  EXPECT_EQ(damaged.status, 2);
  EXPECT_THAT(damaged.err, HasSubstr("cut.replay"));
}

TEST(BenchCommand, TakesAReplayAndPrintsOnlyJson) {
  const test::Scratch scratch;
  run_salvo(
      {"run", "pit", "--ticks", "20", "--rate-scale", "0.1", "--save-replay", scratch / "input"});
  const auto run =
      run_salvo({"bench", scratch / "input", "--repeats", "2", "--flight", "held", "--json"});
  ASSERT_EQ(run.status, 0) << run.err;
  const Json result = Json::parse(run.out);
  EXPECT_EQ(result["peak_demand"]["held"], 20);
  EXPECT_EQ(result["recommended"]["pool"], 22);
  EXPECT_THAT(run.err, HasSubstr("bench ["));
}

TEST(AFileAlone, IsOpenedAsWhatItIsEvenWithNoDisplay) {
  const test::Scratch scratch;
  const std::string replay = scratch / "played";
  run_salvo({"run", "pit", "--ticks", "3", "--save-replay", replay});
  const auto watched =
      run_salvo({replay, "--screenshot", scratch / "last.png"}, test::without_mesa);
  EXPECT_EQ(watched.status, 0);
  EXPECT_THAT(watched.err, HasSubstr("verified through tick 3 of 3"));

  const std::string log = scratch.write("log", "frame_ms\n10\n12\n");
  const auto read = run_salvo({log, "--json"}, test::without_mesa);
  EXPECT_EQ(read.status, 0);
  EXPECT_EQ(read.out, run_salvo({"report", log, "--json"}).out);

  const std::string letter = scratch.write("letter.txt", "Dear Sir");
  for (const auto& [words, advice] : std::vector<std::pair<test::Words, std::string>>{
           {{letter}, "not a scene, a replay or a timing log"},
           {{"run", log}, "`salvo report`"},
           {{"bench", log}, "`salvo report`"},
           {{"run", replay}, "`salvo replay`"}}) {
    const auto refused = run_salvo(words);
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr(advice));
  }
}

TEST(ReportCommand, ReadsWhatAKilledRunLeft) {
  const test::Scratch scratch;
  test::Process process(
      test::salvo_command({"run", "pit", "--ticks", "1000000", "--record", scratch / "run.csv"}));
  ASSERT_TRUE(
      test::eventually([&] { return test::csv_column(scratch / "run.csv", "frame").size() > 3; }));
  process.signal(SIGKILL);
  process.wait();
  const auto run =
      run_salvo({"report", scratch / "run.csv", "--json", "--html", scratch / "page.html"});
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(Json::parse(run.out)["runs"][0]["frames"],
            test::csv_column(scratch / "run.csv", "frame").size());
  EXPECT_THAT(test::contents(scratch / "page.html"), HasSubstr("Pit"));
}

TEST(ReportCommand, GatesAndNeverWritesOverItsInput) {
  const test::Scratch scratch;
  const std::string fast = scratch.write("fast.csv", "frame_ms\n10\n");
  const std::string slow = scratch.write("slow.csv", "frame_ms\n12\n");
  EXPECT_EQ(run_salvo({"report", fast, slow, "--fail-if-slower", "10"}).status, 1);
  EXPECT_EQ(run_salvo({"report", fast, slow, "--fail-if-slower", "25"}).status, 0);
  EXPECT_EQ(run_salvo({"report", slow, fast, "--fail-if-slower", "0"}).status, 0);
  EXPECT_EQ(run_salvo({"report", fast, "--fail-if-slower", "10"}).status, 2);
  EXPECT_EQ(run_salvo({"report", fast, "--html", fast}).status, 2);
  EXPECT_EQ(run_salvo({"report", fast, "--mangohud", slow}).status, 2);
  EXPECT_EQ(test::contents(fast) + test::contents(slow), "frame_ms\n10\nframe_ms\n12\n");
}

}  // namespace
}  // namespace salvo
