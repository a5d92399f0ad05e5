#include "lab/bench/bench_output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "lab/bench/speed_chart.hpp"
#include "lab/session/metadata.hpp"
#include "support/text.hpp"
#include "world/sim/settings_json.hpp"

namespace salvo {
namespace {

TextRow with_figures(TextRow row, const CaseResult& one) {
  row.insert(
      row.end(),
      {format_ms(one.p50_ms.median), format_ms(one.p50_ms.low) + " - " + format_ms(one.p50_ms.high),
       format_ms(one.p99_ms.median), format_ms(one.mean_ms.median), with_commas(one.allocations),
       fmt::format("{:.2f}", static_cast<double>(one.memory_bytes) / 1e6)});
  return row;
}

TextRow with_headings(TextRow row) {
  row.insert(row.end(), {"p50 ms", "spread", "p99 ms", "mean ms", "allocs", "MB"});
  return row;
}

Json as_json(const Spread& spread) {
  return {{"median", rounded(spread.median)},
          {"min", rounded(spread.low)},
          {"max", rounded(spread.high)}};
}

Json as_json(const std::vector<CaseResult>& cases) {
  Json list = Json::array();
  for (const CaseResult& one : cases) {
    Json& entry = list.emplace_back(salvo::as_json(one.settings));
    if (!one.skipped.empty()) {
      entry["skipped"] = one.skipped;
      continue;
    }
    entry["tick_ms"] = {
        {"p50", as_json(one.p50_ms)}, {"p99", as_json(one.p99_ms)}, {"mean", as_json(one.mean_ms)}};
    entry["whole_tick_mean_ms"] = as_json(one.whole_mean_ms);
    entry["allocations"] = one.allocations;
    entry["memory_bytes"] = one.memory_bytes;
    entry["fired"] = one.fired;
    entry["lost"] = one.lost;
    entry["lost_while_timed"] = one.timed_lost;
    entry["state_hash"] = fmt::format("{:016x}", one.state_hash);
  }
  return list;
}

template <class Count>
Json by_flight(const std::array<Count, names<Flight>.size()>& counts) {
  Json object;
  for (std::size_t i = 0; i < counts.size(); ++i)
    object[std::string(names<Flight>.at(i))] = counts.at(i);
  return object;
}

std::string case_label(const CaseResult& one) {
  return fmt::format("{}, {}", name_of(one.settings.flight), name_of(one.settings.strategy));
}

std::string chart_as_text(const SpeedChart& chart) {
  if (chart.bars.empty()) return "";
  constexpr std::size_t width = 30;
  std::string text = chart.title + "\n";
  for (const SpeedBar& bar : chart.bars) {
    const double share = bar.mean_ms.median / chart.full_ms;
    std::string marks(std::clamp<std::size_t>(std::lround(share * width), 1, width), '#');
    if (share > 1) marks.back() = '>';
    const std::string line = fmt::format("{:<23} {:<{}} {:>7} ms  {}", bar.label, marks, width,
                                         format_ms(bar.mean_ms.median), bar.difference);
    text += fmt::format("  {}\n", trimmed(line));
  }
  return text + "  " + chart.scale_note + "\n\n";
}

std::string size_as_text(const BenchResult& result) {
  std::string text = fmt::format("Recommended pool size: {}\n  {}\n", recommended_in_words(result),
                                 result.size_reason);
  if (result.advice.settled) return text;
  return fmt::format("{}  {}\n  {}\n", text, rising_demand_warning(),
                     result.demand_ticks < result.input_ticks
                         ? "Allow more time with --seconds."
                         : "Give a longer input, or more --ticks.");
}

/// Ticks count from 1, as in the chart.
Json as_json(TickSpan span) {
  return {{"first_tick", span.begin + 1},
          {"last_tick", span.end},
          {"from_s", rounded(in_seconds(span.begin))},
          {"to_s", rounded(in_seconds(span.end))}};
}

}  // namespace

std::string recommended_in_words(const BenchResult& result) {
  SizeAdvice possible = result.advice;
  possible.size = result.recommended_size();
  return possible.size_in_words();
}

std::string method_line(const BenchResult& result) {
  std::string line = fmt::format("{}: {} interleaved repeats of {} ticks", printable(result.name),
                                 result.repeats, with_commas(result.ran.end - result.ran.begin));
  if (result.threads > 1) line += fmt::format(" on {} threads", result.threads);
  line += fmt::format(", with {} timed", with_commas(result.timed.end - result.timed.begin));
  if (result.ran.begin > 0) {
    line += fmt::format(". They start at tick {}, from a snapshot of the play",
                        with_commas(result.ran.begin + 1));
  }
  if (result.ran.end < result.input_ticks) {
    line += fmt::format(". The time budget cut the input's {} ticks short",
                        with_commas(result.input_ticks));
  }
  if (!result.cases_cover_demand())
    line += ", so lost shots are left out: demand may peak at another time";
  if (result.clock_step_ms > 0) {
    line += fmt::format(
        ". The clock moves in steps of {:.3g} ms, so p50 is of runs of ticks, and p99 is rough",
        result.clock_step_ms);
  }
  return line + ". Times are medians over the repeats; the spread is the range of their p50s.";
}

std::string sameness_line(const BenchResult& result) {
  const CaseResult& plain = result.strategies.front();
  if (!plain.skipped.empty()) return "";
  std::string others;
  for (const CaseResult& one : result.strategies) {
    if (one.skipped.empty() && one.state_hash != plain.state_hash)
      others += (others.empty() ? "" : "; ") + case_label(one);
  }
  if (others.empty()) return "Every strategy and flight ended in exactly the same world.";
  return fmt::format(
      "Every case had the same input. Solving contacts in another order or in bulk changes where "
      "things end up, so these did similar work to the first row and not identical work: {}.",
      others);
}

TextTable strategy_table(const BenchResult& result) {
  TextTable table{with_headings({"flight, strategy", "pool"})};
  for (const CaseResult& one : result.strategies) {
    const std::string label = case_label(one);
    if (!one.skipped.empty()) {
      table.push_back({label, "too many"});
      continue;
    }
    const bool pooled = one.settings.strategy != Strategy::none;
    table.push_back(with_figures({label, pooled ? with_commas(one.settings.pool_size) : "-"}, one));
  }
  return table;
}

TextTable size_table(const BenchResult& result) {
  TextTable table{with_headings({"flight, overflow", "pool"})};
  if (result.cases_cover_demand()) table[0].emplace_back("lost while timed");
  for (const CaseResult& one : result.sizes) {
    table.push_back(with_figures({fmt::format("{}, drop", name_of(one.settings.flight)),
                                  with_commas(one.settings.pool_size)},
                                 one));
    if (result.cases_cover_demand()) table.back().push_back(with_commas(one.timed_lost));
  }
  return table;
}

std::string to_text(const BenchResult& result) {
  std::string text = fmt::format("Verdict: should you pool? {}\n  {}\n  {}\n\n{}{}\n",
                                 result.answer, result.extent, result.verdict.back(),
                                 chart_as_text(speed_chart(result)), size_as_text(result));
  if (result.strategies.empty()) return text;

  text += fmt::format("{}\n{}; salvo {}\n\n{}", method_line(result), machine_description(),
                      build_description(), aligned(strategy_table(result)));
  if (const std::string sameness = sameness_line(result); !sameness.empty())
    text += sameness + "\n";
  text += "\n" + aligned(size_table(result));
  if (result.verdict.size() > 1) text += "\nMedian ticks compared\n";
  for (std::size_t i = 0; i + 1 < result.verdict.size(); ++i)
    text += "  " + result.verdict[i] + "\n";
  return text;
}

std::string to_json(const BenchResult& result) {
  return to_json_text(
      {{"scene", result.name},
       {"machine", machine_description()},
       {"build", build_description()},
       {"input_ticks", result.input_ticks},
       {"surveyed_ticks", result.demand_ticks},
       {"ticks", result.ran.end},
       {"warmup", result.timed.begin},
       {"ran", as_json(result.ran)},
       {"timed", as_json(result.timed)},
       {"busiest", as_json(result.busiest)},
       {"repeats", result.repeats},
       {"threads", result.threads},
       {"peak_demand", by_flight(result.unlimited_peak)},
       {"peak_demand_ticks", by_flight(result.peak_ticks)},
       {"strategies", as_json(result.strategies)},
       {"sizes", as_json(result.sizes)},
       {"answer", result.answer},
       {"extent", result.extent},
       {"verdict", result.verdict},
       {"recommended",
        {{"pool", result.recommended_size()},
         {"peak_demand", result.advice.peak_demand},
         {"estimated", result.advice.is_estimate},
         {"flight", name_of(result.swept_flight)},
         {"settled", result.advice.settled},
         {"reason", result.advice.settled ? result.size_reason
                                          : rising_demand_warning() + " " + result.size_reason}}}});
}

}  // namespace salvo
