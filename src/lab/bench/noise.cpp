#include "lab/bench/noise.hpp"

#include <algorithm>
#include <salvo/timing/statistics.hpp>

namespace salvo {

Spread spread_of(const std::vector<double>& values) {
  const auto [low, high] = std::minmax_element(values.begin(), values.end());
  return {median(values), *low, *high};
}

namespace {

/// A tick that took longer than this in a repeat was interrupted.
double longest_unstalled(std::span<const std::vector<double>> repeats, std::size_t tick,
                         double clock_step_ms) {
  double shortest = repeats.front()[tick];
  for (const std::vector<double>& repeat : repeats) shortest = std::min(shortest, repeat[tick]);
  return 2 * (shortest + clock_step_ms);
}

}  // namespace

std::vector<double> usual_times(std::span<const std::vector<double>> repeats,
                                double clock_step_ms) {
  std::vector<double> usual(repeats.front().size());
  std::vector<double> times;
  for (std::size_t tick = 0; tick < usual.size(); ++tick) {
    const double longest = longest_unstalled(repeats, tick, clock_step_ms);
    times.clear();
    for (const std::vector<double>& repeat : repeats) {
      if (repeat[tick] <= longest) times.push_back(repeat[tick]);
    }
    usual[tick] = median(times);
  }
  return usual;
}

Spread mean_without_stalls(std::span<const std::vector<double>> repeats, double clock_step_ms) {
  const std::vector<double> usual = usual_times(repeats, clock_step_ms);
  std::vector<double> means(repeats.size());
  for (std::size_t tick = 0; tick < usual.size(); ++tick) {
    const double longest = longest_unstalled(repeats, tick, clock_step_ms);
    for (std::size_t i = 0; i < repeats.size(); ++i) {
      const double time = repeats[i][tick];
      means[i] += (time > longest ? usual[tick] : time) / static_cast<double>(usual.size());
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
