#include "lab/bench/noise.hpp"

#include <algorithm>
#include <salvo/timing/statistics.hpp>

namespace salvo {

Spread spread_of(const std::vector<double>& values) {
  const auto [low, high] = std::minmax_element(values.begin(), values.end());
  return {median(values), *low, *high};
}

Spread mean_without_stalls(std::span<const std::vector<double>> repeats, double clock_step_ms) {
  const std::size_t ticks = repeats.front().size();
  std::vector<double> means(repeats.size());
  std::vector<double> times;
  for (std::size_t tick = 0; tick < ticks; ++tick) {
    times.clear();
    for (const std::vector<double>& repeat : repeats) times.push_back(repeat[tick]);
    const double longest = 2 * (std::ranges::min(times) + clock_step_ms);
    const auto stalled = [longest](double time) { return time > longest; };
    std::erase_if(times, stalled);
    const double usual = median(times);
    for (std::size_t i = 0; i < repeats.size(); ++i) {
      const double time = repeats[i][tick];
      means[i] += (stalled(time) ? usual : time) / static_cast<double>(ticks);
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
