#include <gmock/gmock.h>

#include <csignal>

#include "helpers/process.hpp"
#include "support/json.hpp"

namespace salvo {
namespace {

using test::run_salvo;
using testing::HasSubstr;
using testing::StartsWith;

TEST(Run, PrintsOnlyTheSummaryAndWritesEveryFile) {
  const test::Scratch scratch;
  const auto run = run_salvo({"run", "rain", "--ticks", "200", "--rate-scale", "0.1", "--flight",
                              "held", "--json", "--record", scratch / "out/run.csv", "--state",
                              scratch / "state.csv", "--screenshot", scratch / "last.png"});
  ASSERT_EQ(run.status, 0) << run.err;
  const Json summary = Json::parse(run.out);
  EXPECT_EQ(summary["fired"], 1200);
  int accounted = summary["live"];
  for (const char* reason : {"hit", "expired", "left_bounds", "recycled", "starved"})
    accounted += summary["ended"].at(reason).get<int>();
  EXPECT_EQ(accounted, 1200);
  EXPECT_EQ(summary["pool"]["active"], summary["live"]);
  EXPECT_FALSE(summary.contains("frame_ms"));

  EXPECT_THAT(test::contents(scratch / "out/run.csv"),
              StartsWith("frame,time_s,frame_ms,sim_ms,physics_ms,pool_ms,render_ms,present_ms,"
                         "live,active,reserved,"));
  EXPECT_EQ(test::csv_column(scratch / "out/run.csv", "live").size(), 200U);
  EXPECT_EQ(Json::parse(test::contents(scratch / "out/run.csv.json"))["settings"]["flight"],
            "held");
  EXPECT_EQ(test::csv_column(scratch / "state.csv", "vy").size(), summary["live"]);
  EXPECT_THAT(test::contents(scratch / "last.png"), StartsWith("\x89PNG"));
}

TEST(Run, BadUsageExitsTwoAndNamesTheCause) {
  const test::Scratch scratch;
  const std::string bad = scratch.write("bad.toml", "format = 1\ngravity = [nan, 0]\n");
  const std::vector<std::pair<test::Words, std::string>> cases{
      {{"run"}, "SCENE"},
      {{"run", bad}, "bad.toml:2: gravity"},
      {{"run", "nowhere"}, "nowhere"},
      {{"run", "rain", "--pool", "200001"}, "200000"},
      {{"run", "rain", "--pool", "-1"}, "--pool"},
      {{"run", "rain", "--pool", "2001", "--strategy", "stacked"}, "2,000"},
      {{"run", "rain", "--rate-scale", "nan"}, "--rate-scale"},
      {{"run", "rain", "--rate-scale", "1e6"}, "limit"},
      {{"run", "rain", "--flight", "fly"}, "held, coast or bulk"},
      {{"run", "rain", "--tikcs", "5"}, "Did you mean --ticks"},
      {{"--json", "bench"}, "--json comes before the subcommand"},
      {{"run", bad, "--state"}, "--state"},
      {{"run", "rain", "--state", scratch / "a", "--record", scratch / "a"}, "named twice"},
  };
  for (const auto& [arguments, cause] : cases) {
    const auto run = run_salvo(arguments);
    EXPECT_EQ(run.status, 2) << cause;
    EXPECT_EQ(run.out, "");
    EXPECT_THAT(run.err, HasSubstr(cause));
  }
}

TEST(Run, ARecordingIsReplacedOnlyByForce) {
  const test::Scratch scratch;
  const std::string path = scratch.write("run.csv", "precious");
  EXPECT_EQ(run_salvo({"run", "rain", "--ticks", "3", "--record", path}).status, 2);
  EXPECT_EQ(test::contents(path), "precious");
  EXPECT_EQ(run_salvo({"run", "rain", "--ticks", "3", "--record", path, "--force"}).status, 0);
  EXPECT_EQ(test::csv_column(path, "frame").size(), 3U);
}

TEST(Run, TakesPathsInAnyScriptAndScenesInAnyEncoding) {
  const test::Scratch scratch;
  const std::string scene =
      scratch.write("сцена 場面 🚀.toml", test::utf16le("format = 1\r\nname = 'Tower'\r\n"));
  const std::string log = scratch / "مجلد/καταγραφή.csv";
  ASSERT_EQ(run_salvo({"run", scene, "--ticks", "3", "--record", log}).status, 0);
  EXPECT_EQ(Json::parse(test::contents(log + ".json"))["scene"], "Tower");
  EXPECT_THAT(run_salvo({"report", log}).out, HasSubstr("καταγραφή"));
  EXPECT_THAT(run_salvo({"run", scratch / "無.toml"}).err, HasSubstr("無.toml"));

  const std::string western = scratch.write(
      "w.toml", "format = 1\nname = 'Le ch\xE2teau pr\xE8s de la for\xEAt d\xE9truite'\n");
  EXPECT_EQ(Json::parse(run_salvo({"run", western, "--ticks", "1", "--json"}).out)["scene"],
            "Le château près de la forêt détruite");
}

TEST(Run, ARecordingThroughALinkIsCheckedFirstAndDescribed) {
  const test::Scratch scratch;
  std::filesystem::create_symlink("real.csv", scratch / "link.csv");
  test::Words arguments{"run", "rain", "--ticks", "2", "--record", scratch / "link.csv"};
  EXPECT_THAT(run_salvo(arguments).err, HasSubstr("add --force"));
  arguments.emplace_back("--force");
  for (int again = 0; again < 2; ++again) EXPECT_EQ(run_salvo(arguments).status, 0);
  EXPECT_EQ(test::csv_column(scratch / "real.csv", "frame").size(), 2U);
  EXPECT_TRUE(std::filesystem::exists(scratch / "link.csv.json"));
}

TEST(Run, AFailedWriteExitsOne) {
  const test::Scratch scratch;
  for (const char* flag : {"--record", "--state"}) {
    for (const std::string& path :
         {std::string("/dev/full"), scratch.write("file", "") + "/under"}) {
      const auto run = run_salvo({"run", "rain", "--ticks", "3", flag, path});
      EXPECT_EQ(run.status, 1);
      EXPECT_THAT(run.err, HasSubstr(path));
    }
  }
}

TEST(Run, ASignalEndsItWithFilesCompleteAndTheSummaryPrinted) {
  for (const int number : {SIGINT, SIGTERM}) {
    const test::Scratch scratch;
    test::Process process(test::salvo_command(
        {"run", "pit", "--ticks", "1000000", "--json", "--record", scratch / "run.csv"}));
    ASSERT_TRUE(test::eventually(
        [&] { return test::csv_column(scratch / "run.csv", "frame").size() > 3; }));
    process.signal(number);
    const auto run = process.wait();
    EXPECT_EQ(run.status, 0);
    EXPECT_EQ(Json::parse(run.out)["ticks"], test::csv_column(scratch / "run.csv", "frame").size());
  }
}

TEST(Play, WithNoDisplayItSaysSoAndPlaysADemo) {
  const auto run = run_salvo({"--ticks", "90", "--json"}, test::without_mesa);
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.err, HasSubstr("no display"));
  const Json summary = Json::parse(run.out);
  EXPECT_GT(summary["fired"], 0);
  EXPECT_GT(summary["frame_ms"]["p50"], 0);
  const std::string last_line = test::split(run.err, '\n').back();
  EXPECT_THAT(test::contents(last_line.substr(last_line.find('/'))), StartsWith("\x89PNG"));
}

}  // namespace
}  // namespace salvo
