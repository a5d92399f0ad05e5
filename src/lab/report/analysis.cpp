#include "lab/report/analysis.hpp"

#include <fmt/core.h>

#include "lab/report/pairing.hpp"
#include "lab/report/phases.hpp"
#include "lab/report/time_words.hpp"
#include "support/text.hpp"

namespace salvo {
namespace {

constexpr std::size_t slow_frames_listed = 10;

}  // namespace

Analysis::Analysis(RunLog run, const Progress& progress)
    : log(std::move(run)),
      sorted_ms(log.column(&FrameRow::frame_ms)),
      frames(frame_statistics(sorted_ms)),
      slowest(slowest_frames(log, slow_frames_listed, progress)),
      has_phases(has_any_phase(log)),
      pool(advise_on_pool(log)) {
  progress(1);
  stretches = stretches_of(log);
  progress(1);
  if (log.sampled()) {
    // Each sample stands for an equal time, in which a faster game draws more frames.
    frames.fps_mean = 0;
    for (const double ms : sorted_ms)
      frames.fps_mean += 1000 / std::max(ms, 1e-6) / static_cast<double>(sorted_ms.size());
  }
  if (log.has_work()) {
    std::vector<double> work_ms = log.column(&FrameRow::work_ms);
    work = frame_statistics(work_ms);
  }
}

std::vector<KeyFigure> key_figures(const Analysis& run) {
  const auto rate = [](double fps) { return fmt::format("{:.1f}", fps); };
  const FrameStatistics& frames = run.frames;
  const Percentiles& ms = frames.frame_ms;
  std::vector<KeyFigure> figures{
      {frames.fps_mean, rate(frames.fps_mean), "mean FPS", "Frame rate",
       "Frames drawn each second, on average. Higher is better."},
      {frames.low_1pct_fps, rate(frames.low_1pct_fps), "1% low FPS", "At its worst",
       "Frames a second, if all were like the slowest one in a hundred."},
      {ms.p50, format_ms(ms.p50), "p50 ms", "Typical frame",
       "Half of the frames took this long or less. At 60 a second, a frame lasts 16.7 ms."},
      {ms.p95, format_ms(ms.p95), "p95 ms", "Slowish frame",
       "95 frames in 100 took this long or less."},
      {ms.p99, format_ms(ms.p99), "p99 ms", "Slow frame",
       "99 frames in 100 took this long or less."},
      {ms.max, format_ms(ms.max), "slowest ms", "Slowest frame", "The longest that a frame took."}};
  if (run.work) {
    const double work_ms = run.work->frame_ms.p50;
    figures.push_back({work_ms, format_ms(work_ms), "p50 ms of work", "Typical work",
                       "A typical frame without its presenting and waiting. A change can show "
                       "here while the display's pace hides it from the frame time."});
  }
  return figures;
}

std::string describe_extent(const RunLog& log) {
  const std::string left_out = log.rewound_frames > 0 ? fmt::format(", with {} rewound left out",
                                                                    with_commas(log.rewound_frames))
                                                      : "";
  return fmt::format("{} over {:.1f} s{}, recorded by {}", counted(log.rows.size(), log.row_noun()),
                     log.duration_s(), left_out, log.tool);
}

TextTable slowest_table(const Analysis& run) {
  TextTable table{{run.log.row_noun(), "at (s)", "ms", "likely cause", "evidence"}};
  for (const SlowFrame& slow : run.slowest) {
    table.push_back({fmt::format("{:.0f}", slow.row.frame), fmt::format("{:.2f}", slow.row.time_s),
                     format_ms(slow.row.frame_ms), slow.cause, slow.evidence});
  }
  for (TextRow& row : table) row.resize(run.has_phases ? 5 : 3);
  return table;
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
      row.insert(row.end(),
                 {percent_change(ms.p50, before.p50), percent_change(ms.p99, before.p99)});
    } else if (!run.log.shares_log_with(runs[0].log)) {
      row.insert(row.end(), {"-", "-"});
    }
  }
  return table;
}

}  // namespace salvo
