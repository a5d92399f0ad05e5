#include "lab/report/analysis.hpp"

#include <fmt/core.h>

#include "lab/report/pairing.hpp"
#include "lab/report/phases.hpp"
#include "support/text.hpp"

namespace salvo {
namespace {

constexpr std::size_t slow_frames_listed = 10;

std::string change(double value, double baseline) {
  return baseline > 0 ? fmt::format("{:+.1f}%", 100 * (value / baseline - 1)) : "-";
}

}  // namespace

Analysis::Analysis(RunLog run)
    : log(std::move(run)),
      sorted_ms(log.column(&FrameRow::frame_ms)),
      frames(frame_statistics(sorted_ms)),
      slowest(slowest_frames(log, slow_frames_listed)),
      has_phases(has_any_phase(log)),
      pool(advise_on_pool(log)) {
  if (log.sampled()) {
    // Each sample stands for an equal time, in which a faster game draws more frames.
    frames.fps_mean = 0;
    for (const double ms : sorted_ms)
      frames.fps_mean += 1000 / std::max(ms, 1e-6) / static_cast<double>(sorted_ms.size());
  }
  const auto idles = [](const FrameRow& row) { return row.wait_ms + row.present_ms > 0; };
  if (log.has(&FrameRow::work_ms) && std::any_of(log.rows.begin(), log.rows.end(), idles)) {
    std::vector<double> work_ms = log.column(&FrameRow::work_ms);
    work = frame_statistics(work_ms);
  }
}

std::string definitions_for(std::span<const Analysis> runs) {
  std::string text =
      "Percentiles are nearest-rank. Mean FPS is frames over their total time. The 1% low is 1000 "
      "over the mean time of the slowest 1% of frames, rounded up to a whole frame.";
  if (std::any_of(runs.begin(), runs.end(), [](const Analysis& run) { return run.log.sampled(); }))
    text +=
        " Of samples, mean FPS is the mean of their rates, and the rest count samples as frames.";
  return text;
}

TextTable comparison_table(std::span<const Analysis> runs) {
  const bool any_work = std::any_of(runs.begin(), runs.end(),
                                    [](const Analysis& run) { return run.work.has_value(); });
  TextTable table{
      {"run", "frames", "mean FPS", "1% low FPS", "p50 ms", "p95 ms", "p99 ms", "max ms"}};
  if (any_work) table[0].emplace_back("work p50 ms");
  const std::vector<const Analysis*> baselines = baselines_of(runs);
  if (!runs.back().log.shares_log_with(runs[0].log))
    table[0].insert(table[0].end(), {"p50 change", "p99 change"});
  for (const Analysis& run : runs) {
    const Percentiles& ms = run.frames.frame_ms;
    TextRow& row = table.emplace_back(TextRow{
        printable(run.log.name, 100),
        with_commas(run.frames.frames) + (run.log.sampled() ? " samples" : ""),
        fmt::format("{:.1f}", run.frames.fps_mean), fmt::format("{:.1f}", run.frames.low_1pct_fps),
        format_ms(ms.p50), format_ms(ms.p95), format_ms(ms.p99), format_ms(ms.max)});
    if (any_work) row.push_back(run.work ? format_ms(run.work->frame_ms.p50) : "-");
    if (const Analysis* baseline = baselines[&run - runs.data()]) {
      const Percentiles& before = baseline->frames.frame_ms;
      row.insert(row.end(), {change(ms.p50, before.p50), change(ms.p99, before.p99)});
    } else if (!run.log.shares_log_with(runs[0].log)) {
      row.insert(row.end(), {"-", "-"});
    }
  }
  return table;
}

}  // namespace salvo
