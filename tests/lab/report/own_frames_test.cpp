#include <fmt/core.h>
#include <gmock/gmock.h>

#include <map>
#include <salvo/timing/frame_recorder.hpp>

#include "helpers/process.hpp"
#include "lab/report/html_report.hpp"
#include "lab/report/log_reader.hpp"
#include "lab/report/summary_output.hpp"
#include "support/json.hpp"

namespace salvo {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Sixty rows like `usual`, but for the `odd` ones.
Analysis strangers_log(const std::string& header, const std::string& usual,
                       const std::map<int, std::string>& odd = {}) {
  std::string text = header + "\n";
  for (int row = 0; row < 60; ++row) text += (odd.contains(row) ? odd.at(row) : usual) + "\n";
  return Analysis(parse_log(text, "game.csv").at(0));
}

std::vector<std::string> causes_in(const Analysis& run) {
  std::vector<std::string> causes;
  for (const SlowFrame& slow : run.slowest) {
    if (slow.cause != "none") causes.push_back(slow.cause);
  }
  return causes;
}

TEST(OwnPhases, TakeTheBlameInEveryFormOfTheReport) {
  const std::vector runs{strangers_log("ai_ms,sim_ms,physics_ms,frame_ms,enemies", "1,4,2,10,20",
                                       {{30, "31,34,2,40,400"}})};
  const std::string evidence =
      "ai_ms took 31.00 ms, usually 1.00; sim_ms took 34.00 ms, usually 4.00; enemies was 400, "
      "usually 20";
  const Json slowest = Json::parse(report_json(runs))["runs"][0]["slowest"][0];
  EXPECT_EQ(slowest["cause"], "ai");
  EXPECT_EQ(slowest["evidence"], evidence);
  EXPECT_THAT(report_text(runs), HasSubstr("frame 30, 40.00 ms: ai (" + evidence));
  EXPECT_THAT(report_html(runs), HasSubstr("<td>ai</td><td>" + evidence));
}

TEST(OwnPhases, TheInnermostThatExplainsTheSpikeIsBlamed) {
  const Analysis run = strangers_log("frame_ms,update_ms,ai_ms,path_ms,draw_ms", "16,8,4,1,5",
                                     {{5, "76,68,63,59,5"},
                                      {10, "66,58,54,1,5"},
                                      {15, "56,48,5,2,5"},
                                      {20, "46,26,4,1,17"},
                                      {25, "36,8,4,1,5"}});
  EXPECT_THAT(causes_in(run), ElementsAre("path", "ai", "update", "update", "unknown"));
  EXPECT_THAT(run.slowest[3].evidence, HasSubstr("draw_ms took 17.00"));
}

TEST(OwnPhases, TwoThatFollowEachOtherAreNotTakenToNestWhenTheWaitGivesWay) {
  EXPECT_THAT(causes_in(strangers_log("frame_ms,ai_ms,audio_ms,sleep_ms", "16,2,1,13",
                                      {{9, "24,14,10,0"}})),
              ElementsAre("ai"));
}

TEST(OwnPhases, KeepTheirNamesEvenIfTheGameUsesThemToo) {
  const Analysis run =
      strangers_log("frame_ms,sim_ms,input_ms,wait_ms,pool_ms,created", "10,2,1,5,0.1,0",
                    {{1, "50,42,1,5,0.1,0"},
                     {3, "40,2,31,5,0.1,0"},
                     {5, "30,2,1,25,0.1,0"},
                     {7, "20,12,1,5,10,99"}});
  EXPECT_THAT(causes_in(run), ElementsAre("sim", "input", "wait", "pool growth"));
}

TEST(OwnPhases, AreKnownByTheirUnitHoweverItIsWritten) {
  const Analysis run =
      strangers_log("Frame (ms),AI (ms),pathMs,net_us,items,status,level", "10,1,1,500,3,ok,2",
                    {{1, "50,41 ms,1,500,3,ok,2"},
                     {3, "40,-1,31,,3,ok,2"},
                     {5, "30,1,oops,20500,3,ok,2"},
                     {7, "20,1,1,500,13,bad,2"}});
  EXPECT_THAT(causes_in(run), ElementsAre("AI", "path", "net", "unknown"));
  EXPECT_THAT(run.log.notes, ElementsAre(HasSubstr("pathMs has 1 cell(s) that are not times")));
}

TEST(OwnPhases, AreNotClocksOrTheFrameAgainAndFollowTheirRowsWhenSorted) {
  std::string text = "frame,frame_ms,elapsed_ms,dt_ms,ping_ms,ai_ms\n";
  for (int frame = 59; frame >= 0; --frame) {
    const std::map<int, int> slow{{50, 40}, {10, 30}};
    text +=
        fmt::format("{0},{1},{2},{1},{3},{4}\n", frame, slow.contains(frame) ? slow.at(frame) : 10,
                    10 * frame, frame == 50 ? 90 : 40, frame == 10 ? 21 : 1);
  }
  const Analysis run(parse_log(text, "game.csv").at(0));
  EXPECT_THAT(causes_in(run), ElementsAre("unknown", "ai"));
  EXPECT_THAT(run.log.notes,
              ElementsAre(HasSubstr("elapsed_ms"), HasSubstr("dt_ms"), HasSubstr("ping_ms")));
}

TEST(OwnPhases, AreFoundInTheRowBeforeOnlyIfTheyDidNotFitThere) {
  const Analysis run = strangers_log("frame_ms,ai_ms", "10,1",
                                     {{5, "10,41"}, {6, "50,1"}, {20, "30,21"}, {21, "29,1"}});
  EXPECT_THAT(causes_in(run), ElementsAre("ai", "ai", "unknown"));
  EXPECT_THAT(run.slowest[0].evidence, HasSubstr("a frame late"));
}

TEST(OwnPhases, GoFromTheRecorderToTheReportAsText) {
  const test::Scratch scratch;
  const std::string name = "=<b>\"a\", b";
  FrameRecorder recorder(
      {.path = scratch / "frames.csv", .phases = {name}, .metadata = {{"<i>", "cave"}}});
  for (int frame = 0; frame < 9; ++frame) {
    recorder.add_ms(name, frame == 4 ? 21 : 1);
    recorder.end_frame(frame == 4 ? 30 : 10);
  }
  recorder.finish();
  const test::Finished done =
      test::run_salvo({"report", scratch / "frames.csv", scratch / "frames.csv.json", "--json",
                       "--html", scratch / "page.html", "--trace", scratch / "trace.json"});
  const Json run = Json::parse(done.out)["runs"][0];
  EXPECT_EQ(run["slowest"][0]["cause"], name);
  EXPECT_FALSE(run.contains("recommended_pool"));
  EXPECT_EQ(Json::parse(test::contents(scratch / "trace.json"))["traceEvents"].back()["name"],
            name);
  const std::string page = test::contents(scratch / "page.html");
  EXPECT_THAT(page, HasSubstr("<b>&#60;i&#62;</b> cave"));
  EXPECT_THAT(page, testing::Not(HasSubstr("=<b>")));
}

TEST(PoolAdvice, ComesFromWhicheverColumnsTheLogHas) {
  const auto size = [](const std::string& columns, const std::string& usual,
                       const std::map<int, std::string>& odd) {
    const Analysis run = strangers_log("frame_ms," + columns, usual, odd);
    EXPECT_FALSE(run.pool && run.pool->is_lower_bound()) << columns;
    return run.pool ? run.pool->size : 0;
  };
  EXPECT_EQ(size("active", "9,50", {{9, "9,100"}}), 110U);
  EXPECT_EQ(size("Pool Active,dropped", "9,50,0", {{9, "9,100,0"}}), 110U);
  EXPECT_EQ(size("active,peak_active", "9,50,200", {}), 220U);
  EXPECT_EQ(size("live", "9,500000", {}), 550'000U);
  EXPECT_EQ(size("acquired,released", "9,5,5", {{1, "9,0,10"}, {9, "9,40,0"}}), 44U);
  EXPECT_EQ(size("active,reserved,hits", "9,,,1", {}), 0U);
}

TEST(PoolAdvice, LeavesOutAPeakFromBeforeTheLogBegan) {
  const auto advice = [](const std::map<int, std::string>& odd) {
    return *strangers_log("frame_ms,active,released,peak_active", "9,1,0,200", odd).pool;
  };
  EXPECT_THAT(advice({}).reason, HasSubstr("Peak demand was 1 body,"));
  EXPECT_EQ(advice({{9, "9,1,30,200"}}).peak_demand, 31U);
  EXPECT_EQ(advice({{59, "9,1,900,250"}}).peak_demand, 250U);
}

TEST(PoolAdvice, IsALowerBoundWhenTheFullPoolDroppedOrRecycled) {
  const std::vector runs{strangers_log("frame_ms,active,reserved,dropped,starved,recycled",
                                       "9,50,50,0,0,0",
                                       {{9, "9,100,0,7,1,0"}, {10, "9,100,0,0,0,2"}})};
  const Json run = Json::parse(report_json(runs))["runs"][0];
  EXPECT_EQ(run["recommended_pool"], 110);
  EXPECT_EQ(run["pool"]["cut_off"], true);
  EXPECT_EQ(run["pool"]["settled"], true);
  for (const std::string& text : {report_text(runs), report_html(runs)}) {
    EXPECT_THAT(text, HasSubstr("Recommended pool size: 110 or more"));
    EXPECT_THAT(text,
                HasSubstr("8 shots were dropped and 2 shots were recycled, first in frame 9"));
  }
}

TEST(PoolAdvice, TellsOtherDropsAFullPoolAndRisingDemandApart) {
  const PoolAdvice spare =
      *strangers_log("frame_ms,active,reserved,peak_active,dropped", "9,50,50,60,1").pool;
  EXPECT_FALSE(spare.is_lower_bound());
  EXPECT_THAT(spare.warnings, ElementsAre(HasSubstr("bodies to spare")));
  EXPECT_THAT(strangers_log("frame_ms,active,reserved", "9,50,0").pool->warnings,
              ElementsAre(HasSubstr("full in 60 frames")));
  EXPECT_THAT(strangers_log("frame_ms,active,reserved", "9,50,1").pool->warnings, IsEmpty());
  const PoolAdvice rising = *strangers_log("frame_ms,active", "9,50", {{59, "9,60"}}).pool;
  EXPECT_FALSE(rising.settled);
  EXPECT_THAT(rising.warnings, ElementsAre(HasSubstr("still rising")));
}

}  // namespace
}  // namespace salvo
