#include "lab/bench/noise.hpp"

#include <algorithm>

#include "timing/statistics.hpp"

namespace salvo {

Spread spread_of(const std::vector<double>& values) {
  const auto [low, high] = std::minmax_element(values.begin(), values.end());
  return {median(values), *low, *high};
}

Spread mean_without_stalls(std::span<const std::vector<double>> repeats, double clock_step_ms) {
  const std::size_t ticks = repeats.front().size();
  std::vector<double> means(repeats.size());
  std::vector<double> times(repeats.size());
  for (std::size_t tick = 0; tick < ticks; ++tick) {
    for (std::size_t i = 0; i < repeats.size(); ++i) times[i] = repeats[i][tick];
    const double usual = median(times);
    for (std::size_t i = 0; i < repeats.size(); ++i) {
      const bool stalled = times[i] > 2 * (usual + clock_step_ms);
      means[i] += (stalled ? usual : times[i]) / static_cast<double>(ticks);
    }
  }
  return spread_of(means);
}

void share_noise(std::span<CaseResult* const> cases, Spread CaseResult::*figure) {
  if (cases.empty()) return;
  std::vector<double> ranges;
  for (const CaseResult* one : cases) {
    const Spread& spread = one->*figure;
    ranges.push_back((spread.high - spread.low) / std::max(spread.median, 1e-6));
  }
  const double noise = median(ranges);
  for (CaseResult* one : cases) (one->*figure).noise = noise;
}

}  // namespace salvo
