#include "lab/report/series.hpp"

#include <algorithm>

namespace salvo {

Curve over_time(const RunLog& run, const Measure& measure, Fold fold) {
  const std::size_t columns = std::min(run.rows.size(), most_columns);
  Curve curve;
  for (std::size_t column = 0; column < columns; ++column) {
    const std::size_t first = column * run.rows.size() / columns;
    const std::size_t end = (column + 1) * run.rows.size() / columns;
    double value = measure(run.rows[first]);
    for (std::size_t i = first + 1; i < end; ++i) {
      const double next = measure(run.rows[i]);
      value = fold == Fold::mean
                  ? value + next
                  : (fold == Fold::most ? std::max(value, next) : std::min(value, next));
    }
    curve.push_back({run.rows[(first + end) / 2].time_s,
                     fold == Fold::mean ? value / static_cast<double>(end - first) : value});
  }
  return curve;
}

Axis time_axis(const RunLog& run) {
  return Axis::linear("seconds", run.rows.front().time_s, run.rows.back().time_s, false);
}

Axis ms_axis(double typical_ms, double least_ms, double most_ms) {
  if (most_ms > 12 * typical_ms && typical_ms > 0)
    return Axis::log("ms (log)", 0.8 * std::max(least_ms, typical_ms / 20), 1.2 * most_ms);
  return Axis::linear("ms", 0, most_ms, true);
}

std::vector<LogGap> gaps_in(const RunLog& run) {
  const double visible_s = (run.rows.back().time_s - run.rows.front().time_s) / 100;
  std::vector<LogGap> gaps;
  for (std::size_t i = 1; i < run.rows.size() && gaps.size() < 100; ++i) {
    const FrameRow& before = run.rows[i - 1];
    if (run.rows[i].frame > before.frame + 1 && run.rows[i].time_s - before.time_s > visible_s)
      gaps.push_back({before.time_s, run.rows[i].time_s});
  }
  return gaps;
}

FrameSeries::FrameSeries(const Analysis& run)
    : seconds(time_axis(run.log)),
      ms(ms_axis(run.frames.frame_ms.p50,
                 std::min(run.sorted_ms.front(), run.work.value_or(run.frames).frame_ms.p50),
                 run.sorted_ms.back())),
      mean(over_time(run.log, &FrameRow::frame_ms, Fold::mean)),
      gaps(gaps_in(run.log)) {
  if (run.log.rows.size() > most_columns) {
    least = over_time(run.log, &FrameRow::frame_ms, Fold::least);
    most = over_time(run.log, &FrameRow::frame_ms, Fold::most);
  }
  if (run.work) work = over_time(run.log, &FrameRow::work_ms, Fold::mean);
}

}  // namespace salvo
