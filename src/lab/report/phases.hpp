#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lab/report/run_log.hpp"

namespace salvo {

/// A part of the frame that a run has timed, under one of Salvo's names or its own. Its names
/// refer to the run, which must outlive it.
struct TimedPhase {
  std::string_view heading;
  std::string_view name;
  FrameField field = nullptr;  ///< Null for one of the run's own.
  std::vector<double> ms = {};
  double median_ms = 0;

  [[nodiscard]] double excess_ms(std::size_t row) const { return ms[row] - median_ms; }
};

bool has_any_phase(const RunLog& run);
std::vector<TimedPhase> phases_of(const RunLog& run);

/// The phases that made a frame slow.
struct Blame {
  const TimedPhase* phase;
  /// The others that ran over by much, the furthest first. They may contain `phase`, or not.
  std::vector<const TimedPhase*> others = {};
};

/// Nothing if no phase accounts for a quarter of `over_ms`, by which the frame was slower than
/// usual. A log does not say which phases nest, so where one can only have been part of another,
/// and accounts for most of that one's excess, it takes the blame.
std::optional<Blame> blame_phases(const std::vector<TimedPhase>& phases, std::size_t row,
                                  double over_ms);

}  // namespace salvo
