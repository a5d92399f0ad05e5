#include "lab/report/summary_output.hpp"

#include <fmt/core.h>

#include "lab/frames/statistics_json.hpp"
#include "lab/report/pairing.hpp"
#include "support/text.hpp"

namespace salvo {

std::string report_text(std::span<const Analysis> runs) {
  constexpr std::size_t slow_frames_shown = 3;
  std::string text =
      fmt::format("{}\n{}\n", aligned(comparison_table(runs)), definitions_for(runs));
  for (const Analysis& run : runs) {
    if (!run.log.has(&FrameRow::sim_ms)) continue;
    text +=
        fmt::format("\nSlowest frames of {}, with likely causes\n", printable(run.log.name, 100));
    for (const SlowFrame& slow :
         std::span(run.slowest).first(std::min(run.slowest.size(), slow_frames_shown))) {
      text += fmt::format("  frame {:.0f}, {} ms: {} ({})\n", slow.row.frame,
                          format_ms(slow.row.frame_ms), slow.cause, slow.evidence);
    }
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
    for (const SlowFrame& slow : run.slowest) {
      entry["slowest"].push_back({{"frame", std::llround(slow.row.frame)},
                                  {"frame_ms", rounded(slow.row.frame_ms)},
                                  {"cause", slow.cause},
                                  {"evidence", slow.evidence}});
    }
    list.push_back(std::move(entry));
  }
  return to_json_text(
      {{"runs", list}, {"notes", pairing_notes(runs)}, {"definitions", definitions_for(runs)}});
}

}  // namespace salvo
