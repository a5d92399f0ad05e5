#include "lab/report/log_clock.hpp"

#include <fmt/core.h>

#include <cmath>
#include <salvo/timing/statistics.hpp>
#include <utility>

#include "support/text.hpp"

namespace salvo {
namespace {

/// MangoHud's log_interval is a whole number of ms.
constexpr double shortest_sample_interval_ms = 0.9;

bool is_over_a_tenth_apart(double a, double b) {
  return std::max(a, b) > 1.1 * std::min(a, b);
}

/// The time from the row before to each row, the first being timed from the start of the log.
/// Empty if the column is no clock.
std::vector<double> clock_steps_ms(std::span<const double> elapsed_ns, double typical_frame_ms) {
  std::vector<double> steps;
  double before = 0;
  for (const double now : elapsed_ns) steps.push_back((now - std::exchange(before, now)) / 1e6);
  const double typical = median({steps.begin() + 1, steps.end()});
  // The earliest releases count microseconds.
  const double scale = typical < 2 && typical < typical_frame_ms / 2 ? 1000 : 1;
  if (typical <= 0 || (scale > 1 && typical * scale < typical_frame_ms / 2)) return {};
  // The clock goes back where two logs were joined.
  for (double& step : steps) step = scale * (step < 0 ? typical : step);
  return steps;
}

}  // namespace

void drop_impossible_rows(RunLog& run, double log_length_ms) {
  // The margin is for figures that were rounded.
  const auto impossible = [&](const FrameRow& row) { return row.frame_ms > 1.01 * log_length_ms; };
  const auto count =
      static_cast<std::size_t>(std::count_if(run.rows.begin(), run.rows.end(), impossible));
  if (count == 0 || 2 * count > run.rows.size()) return;
  run.notes.push_back(fmt::format(
      "{}: left out {} row(s) with a frame longer than the whole log (the first claims {:.1f} s, "
      "in a log of {:.1f} s)",
      printable(run.name, 200), with_commas(count),
      std::find_if(run.rows.begin(), run.rows.end(), impossible)->frame_ms / 1000,
      log_length_ms / 1000));
  std::erase_if(run.rows, impossible);
}

void apply_elapsed(RunLog& run, std::span<const double> elapsed_ns) {
  if (run.rows.size() < 2) return;
  const std::vector<double> steps =
      clock_steps_ms(elapsed_ns, median(run.column(&FrameRow::frame_ms)));
  if (steps.empty()) return;
  const double interval_ms = median({steps.begin() + 1, steps.end()});

  // A log whose beginning was cut off starts at its first row all the same.
  const double lead_in_ms = std::max(steps[0] - interval_ms, 0.0);
  double clock_ms = 0;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    clock_ms += steps[i];
    const double shown_ms = std::min(run.rows[i].frame_ms, interval_ms);
    run.rows[i].time_s = std::max(clock_ms - lead_in_ms - shown_ms, 0.0) / 1000;
  }
  drop_impossible_rows(run, clock_ms);

  // Frames, unlike samples, add up to the clock; but for a pause, which leaves their median alone.
  double frames_ms = 0;
  for (const FrameRow& row : run.rows) frames_ms += row.frame_ms;
  if (interval_ms < shortest_sample_interval_ms ||
      !is_over_a_tenth_apart(frames_ms, clock_ms - lead_in_ms) ||
      !is_over_a_tenth_apart(median(run.column(&FrameRow::frame_ms)), interval_ms))
    return;
  run.sample_interval_ms = interval_ms;
  run.notes.push_back(fmt::format(
      "{}: {} samples over {:g} s, one every {:.0f} ms, and not every frame, so slow frames "
      "between them are missed. Set MangoHud's log_interval=0 to log every frame.",
      printable(run.name, 200), with_commas(run.rows.size()),
      std::round(100 * run.duration_s()) / 100, interval_ms));
}

}  // namespace salvo
