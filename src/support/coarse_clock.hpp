// A browser's clock moves in steps of 0.1 ms or more, which is longer than many ticks.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace salvo {

/// A time of fewer steps than this may be out by more than a tenth.
inline constexpr double steps_for_a_fair_time = 10;

/// The means of runs of `times_ms`, each run long enough for the clock. Single short times would
/// mostly read zero, but the rounding evens out in a sum. Precondition: there is a time.
inline std::vector<double> fair_means(std::span<const double> times_ms, double clock_step_ms) {
  std::vector<double> means;
  double sum_ms = 0;
  std::size_t count = 0;
  for (const double time_ms : times_ms) {
    sum_ms += time_ms;
    ++count;
    if (sum_ms < steps_for_a_fair_time * clock_step_ms) continue;
    means.push_back(sum_ms / static_cast<double>(count));
    sum_ms = 0;
    count = 0;
  }
  // Not even one run: it took less than a step, if the clock never moved.
  if (means.empty()) means.push_back(std::max(sum_ms, clock_step_ms) / static_cast<double>(count));
  return means;
}

}  // namespace salvo
