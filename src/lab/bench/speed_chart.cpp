#include "lab/bench/speed_chart.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "lab/bench/verdict.hpp"
#include "support/text.hpp"

namespace salvo {
namespace {

/// In lengths of the first bar.
constexpr double longest_speed_bar = 2.5;

std::string plain_name_of(const Settings& settings) {
  if (settings.flight == Flight::bulk) return "Bulk, no bodies";
  const char* strategy = "Pool";
  if (settings.strategy == Strategy::none) strategy = "No pool";
  if (settings.strategy == Strategy::filter) strategy = "Filtered pool";
  if (settings.strategy == Strategy::stacked) strategy = "Stacked pool";
  return fmt::format("{}{}", strategy, settings.flight == Flight::coast ? ", coasting" : "");
}

/// Coasting leaves the pool little to do, so its strategies are much alike.
bool is_minor_case(const Settings& settings) {
  return settings.flight == Flight::coast &&
         (settings.strategy == Strategy::filter || settings.strategy == Strategy::stacked);
}

std::string share_of_a_frame(const SpeedBar& bar) {
  const double percent = 100 * bar.mean_ms.median * ticks_per_second / 1000;
  return fmt::format("The first bar is {:.{}f}% of a frame at {} frames a second.", percent,
                     percent < 0.1 ? 2 : static_cast<int>(percent < 10), ticks_per_second);
}

}  // namespace

SpeedChart speed_chart(const BenchResult& result) {
  SpeedChart chart;
  chart.title = fmt::format("Mean time of a tick, over ticks {} to {}; shorter is better",
                            with_commas(result.timed.begin + 1), with_commas(result.timed.end));
  const bool judged = can_compare(result);
  const CaseResult* advised = judged ? advised_case(result) : nullptr;
  for (const CaseResult& one : result.strategies) {
    if (!one.skipped.empty() || one.fired == 0 || (is_minor_case(one.settings) && &one != advised))
      continue;
    std::string difference;
    if (judged && !chart.bars.empty()) {
      const Spread& first = chart.bars.front().mean_ms;
      difference = differ_measurably(one.mean_ms, first) ? speed_difference(one.mean_ms, first)
                                                         : "no clear difference";
    }
    chart.bars.push_back(
        {plain_name_of(one.settings), one.settings, one.mean_ms, difference, &one == advised});
    chart.full_ms = std::max(chart.full_ms, one.mean_ms.high);
  }
  if (chart.bars.empty()) return chart;
  chart.full_ms = std::max(
      std::min(chart.full_ms, longest_speed_bar * chart.bars.front().mean_ms.median), 1e-6);
  chart.scale_note = share_of_a_frame(chart.bars.front());
  const CaseResult& first =
      case_for(result, chart.bars[0].settings.strategy, chart.bars[0].settings.flight);
  if (const double scenery_ms = first.whole_mean_ms.median - first.mean_ms.median;
      scenery_ms > 0.01 * first.mean_ms.median)
    chart.scale_note +=
        fmt::format(" Sand and water took {:.2g} ms more, which is left out.", scenery_ms);
  return chart;
}

}  // namespace salvo
