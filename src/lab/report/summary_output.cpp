#include "lab/report/summary_output.hpp"

#include <fmt/core.h>

#include "lab/frames/statistics_json.hpp"
#include "lab/report/pairing.hpp"
#include "lab/report/plain_answer.hpp"
#include "support/text.hpp"

namespace salvo {
namespace {

std::string slowest_text(const Analysis& run) {
  constexpr std::size_t slow_frames_shown = 3;
  std::string text =
      fmt::format("\nSlowest frames of {}, with likely causes\n", printable(run.log.name, 100));
  for (const SlowFrame& slow :
       std::span(run.slowest).first(std::min(run.slowest.size(), slow_frames_shown))) {
    text += fmt::format("  frame {:.0f}, {} ms: {} ({})\n", slow.row.frame,
                        format_ms(slow.row.frame_ms), slow.cause, slow.evidence);
  }
  return text;
}

std::string pool_text(const PoolAdvice& pool, const std::string& run_name) {
  std::string text =
      fmt::format("\n{}, from {}\n  {}\n", pool.headline(), printable(run_name, 100), pool.reason);
  for (const std::string& warning : pool.warnings) text += fmt::format("  Warning: {}\n", warning);
  return text;
}

Json pool_json(const PoolAdvice& pool) {
  return {{"peak_demand", pool.peak_demand}, {"settled", pool.settled},
          {"cut_off", pool.cut_off()},       {"dropped", pool.dropped},
          {"recycled", pool.recycled},       {"reason", pool.reason},
          {"warnings", pool.warnings},       {"estimated", pool.is_estimate}};
}

std::string stretches_text(const Analysis& run) {
  std::string text = fmt::format("\nChanges of pool setting in {}\n", printable(run.log.name, 100));
  for (const std::string& sentence : stretch_sentences(run.log, run.stretches))
    text += fmt::format("  {}\n", sentence);
  return text + '\n' + aligned(stretch_table(run.log, run.stretches));
}

Json stretch_json(const RunLog& log, const Stretch& stretch) {
  Json entry{{"first_frame", std::llround(stretch.first.frame)},
             {"from_s", rounded(stretch.first.time_s)},
             {"to_s", rounded(stretch.end_s)},
             {"frames", stretch.frames.frames},
             {"frame_ms", as_json(stretch.frames.frame_ms)}};
  if (stretch.work_p50_ms) entry["work_p50_ms"] = rounded(*stretch.work_p50_ms);
  if (stretch.tick_p50_ms) entry["tick_p50_ms"] = rounded(*stretch.tick_p50_ms);
  if (log.has(&FrameRow::live)) entry["live_mean"] = rounded(stretch.live_mean);
  if (log.has(&FrameRow::dropped)) entry["lost"] = stretch.lost;
  if (log.has(&FrameRow::recycled)) entry["recycled"] = stretch.recycled;
  for (const PoolSetting& setting : pool_settings) {
    if (!log.has(setting.field)) continue;
    entry["settings"][std::string(setting.key)] =
        setting.choices.empty() ? Json(std::llround(stretch.last.*setting.field))
                                : Json(setting.value_in(stretch.last));
  }
  if (!stretch.change.empty()) {
    entry["change"] = {{"at_s", rounded(stretch.first.time_s)},
                       {"what", stretch.change},
                       {"effect", stretch.effect}};
  }
  return entry;
}

}  // namespace

std::string report_text(std::span<const Analysis> runs) {
  std::string text =
      fmt::format("{}\n{}\n", aligned(comparison_table(runs)), definitions_for(runs));
  for (const Analysis& run : runs) {
    const PlainAnswer answer = plain_answer(run);
    text += fmt::format("\n{}: {}\n  {}\n", printable(run.log.name, 100), answer.headline,
                        answer.detail);
    if (run.has_phases) text += slowest_text(run);
    if (run.pool) text += pool_text(*run.pool, run.log.name);
    if (!run.stretches.empty()) text += stretches_text(run);
  }
  return text;
}

std::string report_json(std::span<const Analysis> runs) {
  const std::vector<const Analysis*> baselines = baselines_of(runs);
  Json list = Json::array();
  for (const Analysis& run : runs) {
    Json entry{{"name", run.log.name},
               {"tool", run.log.tool},
               {"frames", run.frames.frames},
               {"fps_mean", rounded(run.frames.fps_mean)},
               {"low_1pct_fps", rounded(run.frames.low_1pct_fps)},
               {"frame_ms", as_json(run.frames.frame_ms)},
               {"duration_s", rounded(run.log.duration_s())},
               {"notes", run.log.notes}};
    if (run.log.sampled()) {
      entry["samples"] = run.frames.frames;
      entry["sample_interval_ms"] = rounded(run.log.sample_interval_ms);
    }
    if (run.log.generated_frames > 0) entry["generated_frames"] = run.log.generated_frames;
    if (const Analysis* baseline = baselines[&run - runs.data()])
      entry["baseline"] = baseline->log.name;
    if (run.work) entry["work_ms"] = as_json(run.work->frame_ms);
    if (run.pool) {
      entry["recommended_pool"] = run.pool->size;
      entry["pool"] = pool_json(*run.pool);
    }
    for (const SlowFrame& slow : run.slowest) {
      entry["slowest"].push_back({{"frame", std::llround(slow.row.frame)},
                                  {"frame_ms", rounded(slow.row.frame_ms)},
                                  {"cause", slow.cause},
                                  {"evidence", slow.evidence}});
    }
    for (const Stretch& stretch : run.stretches)
      entry["stretches"].push_back(stretch_json(run.log, stretch));
    const PlainAnswer answer = plain_answer(run);
    entry["answer"] = {{"headline", answer.headline}, {"detail", answer.detail}};
    list.push_back(std::move(entry));
  }
  return to_json_text(
      {{"runs", list}, {"notes", pairing_notes(runs)}, {"definitions", definitions_for(runs)}});
}

}  // namespace salvo
