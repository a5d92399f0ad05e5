#include "lab/report/phases.hpp"

#include <algorithm>
#include <salvo/timing/statistics.hpp>

namespace salvo {
namespace {

bool is_part_of_a_frame(const FrameColumn& column) {
  return column.name.ends_with("_ms") && column.field != &FrameRow::frame_ms &&
         column.field != &FrameRow::work_ms && column.field != &FrameRow::skipped_ms;
}

/// With a margin for figures that were rounded.
bool always_fits_in(const TimedPhase& inner, const TimedPhase& outer) {
  return std::equal(inner.ms.begin(), inner.ms.end(), outer.ms.begin(),
                    [](double part, double whole) { return part <= 1.02 * whole + 0.01; });
}

}  // namespace

bool has_any_phase(const RunLog& run) {
  return !run.own_phases.empty() ||
         std::any_of(frame_columns.begin(), frame_columns.end(), [&](const FrameColumn& column) {
           return is_part_of_a_frame(column) && run.has(column.field);
         });
}

std::vector<TimedPhase> phases_of(const RunLog& run) {
  std::vector<TimedPhase> phases;
  for (const OwnColumn& own : run.own_phases)
    phases.push_back({own.heading, own.name, nullptr, own.values});
  for (const FrameColumn& column : frame_columns) {
    if (!is_part_of_a_frame(column) || !run.has(column.field)) continue;
    phases.push_back({column.name, column.name.substr(0, column.name.rfind('_')), column.field,
                      run.column(column.field)});
  }
  for (TimedPhase& phase : phases) phase.median_ms = median(phase.ms);
  return phases;
}

std::optional<Blame> blame_phases(const std::vector<TimedPhase>& phases, std::size_t row,
                                  double over_ms) {
  std::vector<const TimedPhase*> suspects;
  double absorbed_ms = 0;  // By a phase that gave way, as the wait for the next frame does.
  for (const TimedPhase& phase : phases) {
    if (phase.excess_ms(row) >= 0.25 * over_ms) suspects.push_back(&phase);
    absorbed_ms = std::max(absorbed_ms, -phase.excess_ms(row));
  }
  if (suspects.empty()) return std::nullopt;
  std::stable_sort(suspects.begin(), suspects.end(),
                   [row](const TimedPhase* a, const TimedPhase* b) {
                     return a->excess_ms(row) > b->excess_ms(row);
                   });

  const TimedPhase* blamed = suspects.front();
  const double furthest_ms = blamed->excess_ms(row);
  for (const TimedPhase* suspect : suspects) {
    // Had the two run one after the other, the frame would have been slower than it was.
    const bool overlap = suspect->excess_ms(row) + furthest_ms > 1.25 * (over_ms + absorbed_ms);
    if (overlap && suspect->excess_ms(row) >= 0.6 * furthest_ms &&
        suspect->ms[row] <= blamed->ms[row] && suspect->median_ms < blamed->median_ms &&
        always_fits_in(*suspect, *blamed))
      blamed = suspect;
  }
  std::erase(suspects, blamed);
  return Blame{blamed, suspects};
}

}  // namespace salvo
