#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "lab/bench/bench_input.hpp"
#include "lab/frames/demand.hpp"
#include "world/sim/settings.hpp"

namespace salvo {

/// One figure as it came out in each of several repeats.
struct Spread {
  double median = 0;
  double low = 0;
  double high = 0;
  double noise = 0;  ///< The usual range among all the cases of the run, as a share of the median.
};

/// One combination of settings and how it did.
struct CaseResult {
  Settings settings;
  std::string skipped = {};  ///< Why it was not run, if it was not.
  // Of the timed ticks, less what they spent on sand and water.
  Spread p50_ms = {};
  Spread p99_ms = {};
  Spread mean_ms = {};
  Spread whole_mean_ms = {};  ///< With it.
  std::uint64_t allocations = 0;
  std::uint64_t memory_bytes = 0;  ///< Peak heap, less that of the same scene idle with no pool.
  std::uint64_t fired = 0;
  std::uint64_t lost = 0;        ///< Shots dropped or starved.
  std::uint64_t timed_lost = 0;  ///< Those of them in the timed ticks.
  std::uint64_t state_hash = 0;
};

struct BenchResult {
  std::string name;
  std::uint64_t input_ticks = 0;

  // These count from the start of the input.
  TickSpan busiest;       ///< Of the play, or what follows a warm-up that was asked for.
  TickSpan ran;           ///< What each case ran: in a new world, or else from a snapshot.
  TickSpan timed;         ///< The busiest of that.
  double most_shots = 0;  ///< That could have bodies, at once, in the timed ticks.
  bool has_set_warmup = false;
  bool skips_fire = false;  ///< Shots were in play before `ran`.
  int repeats = 0;
  std::size_t threads = 1;
  double clock_step_ms = 0;  ///< As in BenchDef.

  /// From the input as it was played, for the `demand_ticks` that there was time for.
  SizeAdvice advice;
  std::uint64_t demand_ticks = 0;
  bool estimate_was_low = false;  ///< So the advice is from the replay with no limit instead.
  bool flight_changed = false;    ///< In those ticks.

  /// The most bodies in use at once with no limit on the pool, by Flight, and for how many ticks
  /// from the start of `ran`. Only peaks that cover the same can be compared.
  std::array<std::uint32_t, names<Flight>.size()> unlimited_peak{};
  std::array<std::uint64_t, names<Flight>.size()> peak_ticks{};

  /// Each strategy held and coasting, and then parking in bulk, each sized to its peak. There are
  /// none if too little was fired to be worth timing.
  std::vector<CaseResult> strategies;
  Flight swept_flight = Flight::held;
  std::vector<CaseResult> sizes;  ///< Parked pools that drop on overflow, smallest first.

  std::string answer;                ///< To "should I pool?", in a few words.
  std::string extent;                ///< Which seconds that is about.
  std::vector<std::string> verdict;  ///< Comparisons, and last the advice.
  std::string size_reason;

  [[nodiscard]] std::uint32_t peak(Flight flight) const {
    return unlimited_peak.at(static_cast<std::size_t>(flight));
  }
  /// Whether the cases ran for all the ticks that the recommended size comes from.
  [[nodiscard]] bool cases_cover_demand() const { return !skips_fire && ran.end >= demand_ticks; }
  /// As advised, but no more than a pool can hold.
  [[nodiscard]] std::uint32_t recommended_size() const {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(advice.size, max_pool_size));
  }
};

}  // namespace salvo
