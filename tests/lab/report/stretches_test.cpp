#include "lab/report/stretches.hpp"

#include <gmock/gmock.h>

#include "helpers/process.hpp"
#include "helpers/scenes.hpp"
#include "lab/frames/recorder.hpp"
#include "lab/report/html_report.hpp"
#include "lab/report/log_reader.hpp"
#include "lab/report/summary_output.hpp"
#include "lab/session/session.hpp"
#include "support/json.hpp"

namespace salvo {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Ten seconds in a window, at 100 frames a second, with a pool of 128.
RunLog tweakable_run() {
  RunLog run{"run.csv", "Salvo"};
  for (const FrameColumn& column : frame_columns) run.fields.push_back(column.field);
  for (double frame = 0; run.rows.size() < 1000; ++frame) {
    run.rows.push_back({.frame = frame,
                        .time_s = frame / 100,
                        .frame_ms = 10,
                        .sim_ms = 1,
                        .wait_ms = 8,
                        .work_ms = 2,
                        .live = 20,
                        .ticks = 1,
                        .setting_pool = 128});
  }
  return run;
}

void set_from(RunLog& run, std::size_t first, FrameField field, double value) {
  for (std::size_t i = first; i < run.rows.size(); ++i) run.rows[i].*field = value;
}

std::vector<std::string> changes_in(const RunLog& run) {
  std::vector<std::string> changes;
  for (const Stretch& stretch : stretches_of(run)) {
    if (!stretch.change.empty()) changes.push_back(stretch.change);
  }
  return changes;
}

TEST(Stretches, ADragIsOneChangeWhoseFramesAndLossesBeginTheNextStretch) {
  RunLog run = tweakable_run();
  for (std::size_t step = 0; step <= 20; ++step)
    set_from(run, 200 + 10 * step, &FrameRow::setting_pool, 116 - 5 * static_cast<double>(step));
  run.rows[300].frame_ms = 90;
  run.rows[300].dropped = 7;
  const std::vector<Stretch> stretches = stretches_of(run);
  ASSERT_EQ(stretches.size(), 2U);
  EXPECT_EQ(stretches[1].change, "pool size from 128 to 16");
  EXPECT_EQ(stretches[1].first.time_s, 2);
  EXPECT_EQ(stretches[1].settled_s, 4);
  EXPECT_EQ(stretches[0].frames.frames, 200U);
  EXPECT_EQ(stretches[1].frames.frames, 800U);
  EXPECT_EQ(stretches[0].frames.frame_ms.max, 10);
  EXPECT_EQ(stretches[1].frames.frame_ms.max, 90);
  EXPECT_EQ(stretches[1].lost, 7U);
}

TEST(Stretches, QuickClicksAreOneChangeAndLaterOnesAreTheirOwn) {
  RunLog run = tweakable_run();
  set_from(run, 100, &FrameRow::setting_overflow, 1);
  set_from(run, 150, &FrameRow::setting_flight, 2);
  set_from(run, 400, &FrameRow::setting_strategy, 3);
  set_from(run, 420, &FrameRow::setting_strategy, 0);
  set_from(run, 999, &FrameRow::setting_flight, 7);
  EXPECT_THAT(changes_in(run), ElementsAre("overflow from grow to drop, flight from held to bulk",
                                           "strategy back to park", "flight from bulk to 7"));
  EXPECT_THAT(stretches_of(run).back().effect, HasSubstr("too few frames"));
}

TEST(Stretches, TheEffectNamesTimesLossesAndAChangeOfLoad) {
  RunLog run = tweakable_run();
  set_from(run, 300, &FrameRow::setting_strategy, 3);
  set_from(run, 300, &FrameRow::sim_ms, 3);
  run.rows[310].dropped = 4;
  run.rows[320].starved = 1;
  set_from(run, 600, &FrameRow::setting_strategy, 0);
  set_from(run, 600, &FrameRow::sim_ms, 1.5);
  set_from(run, 600, &FrameRow::live, 5);
  set_from(run, 600, &FrameRow::contacts, 30);
  const std::vector<Analysis> runs{Analysis(run)};
  const Json stretches = Json::parse(report_json(runs))["runs"][0]["stretches"];
  ASSERT_EQ(stretches.size(), 3U);
  EXPECT_EQ(stretches[1]["change"]["effect"],
            "Frames took about as long, and the simulation's ticks 3.0 times as long (1.00 ms, "
            "then 3.00). 5 shots were lost, against none before.");
  EXPECT_EQ(stretches[2]["change"]["effect"],
            "Frames took about as long, and the simulation's ticks 50% less time (3.00 ms, then "
            "1.50). No more shots were lost. The load differed too: on average 20 live shots, "
            "then 5; 0 contacts, then 30.");
  EXPECT_EQ(stretches[1]["settings"].dump(),
            R"({"pool":128,"overflow":"grow","strategy":"stacked","flight":"held"})");
  EXPECT_EQ(stretches[1]["tick_p50_ms"], 3);
  EXPECT_EQ(stretches[1]["lost"], 5);
  for (const std::string& text : {report_text(runs), report_html(runs)})
    EXPECT_THAT(text, HasSubstr("2. At 3.0 s, strategy from park to stacked. Frames took"));
  EXPECT_THAT(report_html(runs), HasSubstr("<title>strategy from stacked to park</title>"));
}

TEST(Stretches, ARecordingWithoutSettingsStillShowsItsResizes) {
  RunLog run = tweakable_run();
  for (const PoolSetting& setting : pool_settings) std::erase(run.fields, setting.field);
  run.rows[500].resized = run.rows[510].resized = 1;
  EXPECT_THAT(changes_in(run), ElementsAre("pool size changed"));
  EXPECT_THAT(
      changes_in(read_log(SALVO_SOURCE_FOLDER "/tests/hardening/saved-by-0.1/recording.csv")[0]),
      ElementsAre("pool size changed"));
}

TEST(Stretches, ARealPoolsGrowthIsNoChangeButEachCommandIs) {
  const test::Scratch scratch;
  const Scene scene = load_scene("playground");
  Session session(scene, settings_for(scene, {.pool_size = 1, .overflow = Overflow::grow}));
  Recorder recorder(recording_file(scratch / "run.csv", IfExists::refuse, "{}"),
                    Writing::wait_when_full);
  const auto play = [&](const Command& command) {
    session.apply(command);
    for (int tick = 0; tick < 70; ++tick) {
      session.tick();
      FrameRow row;
      session.fill_in(row);
      row.frame_ms = row.sim_ms;
      recorder.add(row);
    }
  };
  play(Trigger{true});
  ASSERT_GT(session.simulation().pool().bodies().size(), 1U);
  for (const Command& command : std::vector<Command>{
           ResizePool{1}, ResizePool{40}, Overflow::recycle, Strategy::filter, Flight::coast})
    play(command);
  recorder.finish();
  EXPECT_THAT(changes_in(read_log(scratch / "run.csv")[0]),
              ElementsAre("pool size from 6 to 1", "pool size from 12 to 40",
                          "overflow from grow to recycle", "strategy from park to filter",
                          "flight from held to coast"));
}

}  // namespace
}  // namespace salvo
