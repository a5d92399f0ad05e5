#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "world/sim/settings.hpp"

namespace salvo {

/// One figure as it came out in each of several repeats.
struct Spread {
  double median = 0;
  double low = 0;
  double high = 0;
};

/// One combination of settings and how it did.
struct CaseResult {
  Settings settings;
  std::string skipped = {};  ///< Why it was not run, if it was not.
  Spread p50_ms = {};
  Spread p99_ms = {};
  Spread mean_ms = {};
  std::uint64_t allocations = 0;
  std::uint64_t memory_bytes = 0;  ///< Peak heap, less that of the same scene idle with no pool.
  std::uint64_t fired = 0;
  std::uint64_t lost = 0;        ///< Shots dropped or starved.
  std::uint64_t timed_lost = 0;  ///< Those of them after the warm-up.
  std::uint64_t state_hash = 0;
};

struct BenchResult {
  std::string name;
  std::uint64_t input_ticks = 0;
  std::uint64_t surveyed_ticks = 0;  ///< How much of the input every mode was surveyed for.
  std::uint64_t timed_ticks = 0;     ///< How much of it each case ran.
  std::uint64_t warmup_ticks = 0;
  int repeats = 0;
  std::size_t threads = 1;
  double clock_step_ms = 0;  ///< As in BenchDef.

  /// The most bodies in use at once with no limit on the pool, by Flight.
  std::array<std::uint32_t, names<Flight>.size()> peak_demand{};
  /// How much of the input each of those covers. Only peaks that cover the same can be compared.
  std::array<std::uint64_t, names<Flight>.size()> peak_ticks{};
  /// False if demand in the swept mode was still rising after the `demand_ticks` that it ran for.
  bool settled = true;
  std::uint64_t demand_ticks = 0;
  /// Each strategy held and coasting, and then parking in bulk, each sized to its peak in the
  /// `surveyed_ticks`.
  std::vector<CaseResult> strategies;
  Flight swept_flight = Flight::held;
  std::vector<CaseResult> sizes;  ///< Parked pools that drop on overflow, smallest first.

  std::string answer;                ///< To "should I pool?", in a few words.
  std::vector<std::string> verdict;  ///< Comparisons, and last the advice.
  std::uint32_t recommended_size = 0;
  std::string size_reason;

  [[nodiscard]] std::uint32_t peak(Flight flight) const {
    return peak_demand.at(static_cast<std::size_t>(flight));
  }
  /// Whether the cases ran for all the ticks that the recommended size comes from.
  [[nodiscard]] bool cases_cover_demand() const { return timed_ticks >= demand_ticks; }
};

}  // namespace salvo
