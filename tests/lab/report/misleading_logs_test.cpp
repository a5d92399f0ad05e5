#include <fmt/core.h>
#include <gmock/gmock.h>

#include "helpers/process.hpp"
#include "helpers/scenes.hpp"
#include "helpers/scratch.hpp"
#include "lab/report/exports.hpp"
#include "lab/report/html_report.hpp"
#include "lab/report/log_reader.hpp"
#include "lab/report/summary_output.hpp"
#include "support/json.hpp"

namespace salvo {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string presents_header = "Application,ProcessID,SwapChainAddress,MsBetweenPresents\n";

std::string log_of_repeated(const std::string& header, const std::string& rows, int times = 10) {
  std::string text = header;
  for (int i = 0; i < times; ++i) text += rows;
  return text;
}

/// A row every `interval_ms`, or for every frame if that is zero.
std::string mangohud_log(const std::vector<double>& frames_ms, double interval_ms) {
  std::string text = "os,cpu\nLinux,A\nfps,frametime,elapsed\n";
  double elapsed_ms = 0;
  for (const double ms : frames_ms) {
    elapsed_ms += interval_ms > 0 ? interval_ms : ms;
    text += fmt::format("{:.4f},{:.0f},{:.0f}\n", 1000 / ms, 1000 * ms, 1e6 * elapsed_ms);
  }
  return text;
}

Analysis first_run_of(const std::string& text) {
  return Analysis(parse_log(text, "log.csv").at(0));
}

auto gate_on_logs(const std::string& before, const std::string& after) {
  const test::Scratch scratch;
  return test::run_salvo({"report", scratch.write("before.csv", before),
                          scratch.write("after.csv", after), "--fail-if-slower", "10"});
}

auto gate_on_presents(const std::string& before, const std::string& after) {
  return gate_on_logs(log_of_repeated(presents_header, before),
                      log_of_repeated(presents_header, after));
}

TEST(Gate, ComparesAProgramWithItselfWhateverTheOrderAndIds) {
  const std::string before = "dwm.exe,8,0x1,16.7\ngame.exe,100,0xA,5\n";
  const auto slower = gate_on_presents(before, "Game.exe,200,0xB,10\ndwm.exe,8,0x1,16.7\n");
  EXPECT_EQ(slower.status, 1);
  EXPECT_THAT(slower.out, testing::AllOf(HasSubstr("+100.0%"), testing::Not(HasSubstr("-40"))));
  EXPECT_EQ(gate_on_presents(before, "game.exe,200,0xB,5\ndwm.exe,8,0x1,16.7\n").status, 0);
}

TEST(Gate, PassesAnyLogAgainstItself) {
  const std::string rows = "a.exe,1,0x1,5\na.exe,1,0x2,50\na.exe,2,0x1,20\nb.exe,3,0x1,90\n";
  EXPECT_EQ(gate_on_presents(rows, rows).status, 0);
  const test::Scratch scratch;
  const std::string path = scratch.write("log.csv", presents_header + rows);
  EXPECT_EQ(test::run_salvo({"report", path, path, "--fail-if-slower", "0"}).status, 0);
  EXPECT_EQ(test::run_salvo({"report", path, "--fail-if-slower", "0"}).status, 2);
}

TEST(Gate, PairsTheSwapChainsOfARestartedProgram) {
  const std::string before = "a.exe,1,0x1,50\na.exe,1,0x2,5\na.exe,1,0x2,5\n";
  EXPECT_EQ(gate_on_presents(before, "a.exe,2,0x3,5\na.exe,2,0x3,5\na.exe,2,0x4,50\n").status, 0);
  EXPECT_EQ(gate_on_presents(before, "a.exe,2,0x3,9\na.exe,2,0x3,9\na.exe,2,0x4,50\n").status, 1);
}

TEST(Gate, NotesRunsWithNoMatchAndNeverPassesOnNothing) {
  const std::string before = "game.exe,1,0x1,5\nold.exe,2,0x1,5\n";
  const auto partly = gate_on_presents(before, "new.exe,3,0x1,90\ngame.exe,4,0x1,5\n");
  EXPECT_EQ(partly.status, 0);
  EXPECT_THAT(partly.err, HasSubstr("new.exe 3 0x1 has no match"));
  EXPECT_THAT(partly.err, HasSubstr("old.exe 2 0x1 has no match"));
  EXPECT_EQ(gate_on_presents(before, "new.exe,3,0x1,5\n").status, 2);
  const auto renamed = gate_on_presents("dx11.exe,1,0x1,5\n", "dx12.exe,2,0x1,9\n");
  EXPECT_EQ(renamed.status, 1);
  EXPECT_THAT(renamed.err, HasSubstr("another program"));
}

TEST(Gate, ComparesTwoLaunchesInOneLog) {
  const test::Scratch scratch;
  const auto path = scratch.write("log.csv", presents_header + "a.exe,1,0x1,5\na.exe,2,0x1,9\n");
  EXPECT_EQ(test::run_salvo({"report", path, "--fail-if-slower", "10"}).status, 1);
}

TEST(SampledLog, IsSamplesOverItsRealTimeInEveryOutput) {
  const std::vector runs{first_run_of(mangohud_log(std::vector(100, 5.0), 100))};
  EXPECT_THAT(runs[0].log.notes, ElementsAre(HasSubstr("100 samples over 10 s")));
  EXPECT_THAT(report_text(runs), HasSubstr("100 samples"));
  EXPECT_THAT(report_html(runs), testing::AllOf(HasSubstr("100 samples over 10.0 s"),
                                                testing::Not(HasSubstr("100 frames"))));
  const Json json = Json::parse(report_json(runs))["runs"][0];
  EXPECT_EQ(json["samples"], 100);
  EXPECT_EQ(json["duration_s"], 10);
  EXPECT_EQ(json["fps_mean"], 200);

  std::string text;
  write_trace(runs, [&](std::string_view piece) { text += piece; });
  const Json events = Json::parse(text)["traceEvents"];
  const Json& last = events[events.size() - 2];
  EXPECT_EQ(last["name"], "sample");
  EXPECT_EQ(last["ts"].get<double>() + last["dur"].get<double>(), 10e6);

  text.clear();
  write_mangohud(runs[0].log, [&](std::string_view piece) { text += piece; });
  EXPECT_NEAR(first_run_of(text).log.sample_interval_ms, 100, 1e-3);
}

TEST(SampledLog, IsToldFromALogOfEveryFrame) {
  EXPECT_FALSE(first_run_of(mangohud_log({5, 30, 5, 900, 5, 30}, 0)).log.sampled());
  EXPECT_FALSE(first_run_of(mangohud_log({5, 5, 5, 5}, 0) + "200,5000,9000000000\n").log.sampled());
  const RunLog crawling = first_run_of(mangohud_log(std::vector(20, 250.0), 100)).log;
  EXPECT_TRUE(crawling.sampled());
  EXPECT_DOUBLE_EQ(crawling.duration_s(), 2);
  // Half of the time at 100 FPS, and half at 50.
  EXPECT_DOUBLE_EQ(first_run_of(mangohud_log({10, 10, 20, 20}, 100)).frames.fps_mean, 75);
}

TEST(ImpossibleRow, IsLeftOutWhereverItStands) {
  for (const double impossible_ms : {3e3, 1e6, 1.8e13}) {
    for (const std::size_t place : {0, 7, 19}) {
      std::vector frames_ms(20, 20.0);
      frames_ms[place] = impossible_ms;
      const Analysis run = first_run_of(mangohud_log(frames_ms, 100));
      EXPECT_NEAR(run.frames.fps_mean, 50, 1e-9);
      EXPECT_THAT(run.log.notes, testing::Contains(HasSubstr("left out 1 row")));
    }
  }
  const Analysis run = first_run_of(
      "Application,TimeInSeconds,msBetweenPresents\na,0,0\na,0.01,10\na,0.02,7000\na,0.03,10\n");
  EXPECT_THAT(run.sorted_ms, ElementsAre(10, 10));
}

TEST(ImpossibleRow, IsNotARealStall) {
  EXPECT_EQ(first_run_of(mangohud_log({9000, 10, 10}, 0)).frames.frame_ms.max, 9000);
}

TEST(SummaryFile, IsSkippedInAnyPosition) {
  const test::Scratch scratch;
  const std::string log = scratch.write("game.csv", mangohud_log({10, 10, 10}, 0));
  const std::string summary = scratch.write(
      "game_summary.csv", "0.1% Min FPS,1% Min FPS,97% Percentile FPS,Average FPS\n1,1,1,1\n");
  for (const auto& [first, second] : {std::pair(log, summary), std::pair(summary, log)}) {
    const auto run =
        test::run_salvo({"report", first, second, log, "--json", "--fail-if-slower", "0"});
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(Json::parse(run.out)["runs"][0]["fps_mean"], 100);
    EXPECT_THAT(run.err, testing::AllOf(HasSubstr("skipped"), HasSubstr("MangoHud's summary")));
  }
  EXPECT_EQ(test::run_salvo({"report", summary}).status, 2);
}

TEST(GeneratedFrames, LeaveTheRenderedFramesTimeInEveryLayout) {
  const std::vector<std::pair<std::string, std::string>> layouts{
      {"Application,MsBetweenPresents\n", "a,0.25\na,0.25\na,17.5\n"},
      {"Application,FrameTime\n", "a,0\na,18\n"},
      {"Application,CPUBusy,CPUWait\n", "a,0.25,0.25\na,17,0.5\n"},
      {"Application,FrameType,FrameTime\n", "a,AMD AFMF,0\na,Application,18\n"},
      {"Application,FrameType,FrameTime\n", "a,Application,18\na,Intel XeSS-FG,NA\n"},
      {"Application,FrameType,MsBetweenPresents\n", "a,Intel XeSS-FG,9\na,Application,9\n"},
      {"Application,FrameType,MsBetweenPresents\n", "a,Application,0.5\na,Application,17.5\n"},
      {"Application,FrameType,TimeInQPC,MsBetweenPresents\n",
       "a,AMD AFMF,1,18\na,Application,1,18\na,AMD AFMF,2,18\na,Application,2,18\n"},
  };
  for (const auto& [header, rows] : layouts) {
    const Analysis run = first_run_of(log_of_repeated(header, rows));
    EXPECT_THAT(run.sorted_ms, Each(18)) << header << rows;
    EXPECT_THAT(run.log.notes, ElementsAre(HasSubstr("generated frames"))) << header << rows;
  }
}

TEST(GeneratedFrames, NeverHideASlowdown) {
  const std::string quick = "a,1,0x1,0.3\na,1,0x1,0.3\n";
  EXPECT_EQ(gate_on_presents(quick + "a,1,0x1,17.4\n", quick + "a,1,0x1,35.4\n").status, 1);
  EXPECT_EQ(gate_on_presents("a,1,0x1,9\n", quick + "a,1,0x1,17.4\n").status, 1);
}

TEST(GeneratedFrames, AreNotSeenInStutterOrInAFastGame) {
  for (const char* rows : {"a,5\na,5\na,50\n", "a,0.3\na,0.4\n", "a,16\na,16\na,33\na,0.5\n"}) {
    const std::string log = log_of_repeated("Application,MsBetweenPresents\n", rows);
    EXPECT_EQ(first_run_of(log).log.generated_frames, 0U) << rows;
  }
}

TEST(GeneratedFrames, AreNotEveryFrameOfAnUnknownType) {
  EXPECT_THAT(first_run_of("Application,FrameType,FrameTime\na,New,8\na,New,9\n").sorted_ms,
              ElementsAre(8, 9));
}

TEST(LogReader, AddsPresentMon2sBusyAndWaitingTime) {
  EXPECT_THAT(first_run_of("Application,CPUBusy,CPUWait\na,16,0.5\na,0,20\n").sorted_ms,
              ElementsAre(16.5, 20));
}

TEST(LogReader, NamesTheFormatsThatItDoesNotRead) {
  const std::vector<std::pair<std::string, std::string>> files{
      {"00, 02-02-2026, Hardware monitoring log v1.5\n02, 02-02-2026, Frametime\n", "Afterburner"},
      {"Frame, Time (ms)\n    1,     0.000\n    2,    16.100\n", "Fraps"},
      {R"({"Hash":"1","Info":{"ProcessName":"a"},"Runs":[{"CaptureData":{}}]})", "CapFrameX"},
      {"FrameTime,GameThreadTime,RenderThreadTime\n16,8,8\n", "Unreal"},
  };
  for (const auto& file : files) {
    EXPECT_THAT(test::refusal([&] { first_run_of(file.first); }),
                testing::AllOf(HasSubstr(file.second), HasSubstr("does not read")));
  }
}

TEST(MisleadingLogs, MangoHudsGeneratedFramesDoNotHalveTheMedian) {
  std::string log = "fps,frametime,elapsed\n";
  for (int frame = 0; frame < 50; ++frame)
    log += fmt::format("2500,0.4,{}\n25.253,39.6,{}\n", 40'000'000LL * frame + 400'000,
                       40'000'000LL * (frame + 1));
  const RunLog run = parse_log(log, "mango.csv").at(0);
  EXPECT_THAT(run.column(&FrameRow::frame_ms), testing::Each(testing::DoubleNear(40, 1e-9)));
  EXPECT_EQ(run.generated_frames, 50U);
  EXPECT_NEAR(run.duration_s(), 2, 1e-9);
}

}  // namespace
}  // namespace salvo
