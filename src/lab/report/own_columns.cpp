#include "lab/report/own_columns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <salvo/timing/statistics.hpp>
#include <utility>

#include "support/text.hpp"
#include "timing/column_names.hpp"

namespace salvo {
namespace {

constexpr std::string_view word_separators = " _-./([";

/// A heading such as "ai_ms", "AI (ms)" or "aiUs" as its name and its unit in ms. Any other, such
/// as "items", is all name and has a unit of zero.
std::pair<std::string_view, double> split_off_unit(std::string_view heading) {
  constexpr auto units = std::to_array<std::pair<std::string_view, double>>(
      {{"ms", 1}, {"us", 1e-3}, {"µs", 1e-3}, {"μs", 1e-3}, {"ns", 1e-6}});
  const std::string_view bare = heading.substr(0, heading.find_last_not_of(")]") + 1);
  for (const auto& [unit, ms] : units) {
    if (bare.size() <= unit.size() || !lower_case(bare).ends_with(unit)) continue;
    const std::string_view name = bare.substr(0, bare.size() - unit.size());
    const char first = bare[name.size()];
    const bool camel_case =
        name.back() >= 'a' && name.back() <= 'z' && first >= 'A' && first <= 'Z';
    const std::string_view word = name.substr(0, name.find_last_not_of(word_separators) + 1);
    if (!word.empty() && (camel_case || word.size() < name.size())) return {word, ms};
  }
  return {heading, 0};
}

/// Null if a column of times can be a part of the frame.
const char* why_not_a_phase(const std::vector<double>& ms, const std::vector<double>& frame_ms) {
  if (std::is_sorted(ms.begin(), ms.end()) &&
      ms.back() > 1.5 * *std::max_element(frame_ms.begin(), frame_ms.end()))
    return "it never falls, and outgrows every frame";
  if (median(ms) > 1.5 * median(frame_ms)) return "it is usually longer than the frame";
  const auto same = [](double a, double b) { return std::abs(a - b) <= 1e-3 * b; };
  if (std::equal(ms.begin(), ms.end(), frame_ms.begin(), same)) return "it is the whole frame";
  return nullptr;
}

}  // namespace

OwnColumnReader::OwnColumnReader(const LogLayout& layout) : mark_(layout.mark) {
  if (layout.tool != LogTool::salvo) return;
  for (std::size_t i = 0; i < layout.header.size(); ++i) {
    const auto is_here = [i](const LogLayout::Column& known) { return known.index == i; };
    if (layout.header[i].empty() ||
        std::any_of(layout.columns.begin(), layout.columns.end(), is_here))
      continue;
    const std::string heading = printable(from_csv_text(layout.header[i]), 80);
    const auto [name, ms_per_unit] = split_off_unit(heading);
    sources_.push_back({i, ms_per_unit, {heading, std::string(name)}});
  }
  std::stable_partition(sources_.begin(), sources_.end(),
                        [](const Source& source) { return source.ms_per_unit > 0; });
  for (; sources_.size() > max_own_columns; ++left_out_) sources_.pop_back();
}

void OwnColumnReader::read(const Cells& cells) {
  for (Source& source : sources_) {
    std::string_view text = source.index < cells.size() ? cells[source.index] : "";
    if (source.ms_per_unit == 1 && text.ends_with("ms"))
      text = trimmed(text.substr(0, text.size() - 2));
    const auto number = parse_decimal(text, mark_);
    const bool usable = number && std::abs(*number) <= largest_log_value;
    source.numbers += usable ? 1 : 0;
    source.words += usable || is_absent(text) ? 0 : 1;
    const double value = usable ? *number : 0;
    // Programs write a negative time for one that they did not measure.
    source.column.values.push_back(
        source.ms_per_unit > 0 ? std::max(value * source.ms_per_unit, 0.0) : value);
  }
}

void OwnColumnReader::move_into(RunLog& run, std::span<const std::size_t> order) {
  if (sources_.empty()) return;
  const std::vector<double> frame_ms = run.column(&FrameRow::frame_ms);
  const auto note = [&](const std::string& text) {
    run.notes.push_back(fmt::format("{}: {}", printable(run.name, 200), text));
  };
  for (Source& source : sources_) {
    OwnColumn& column = source.column;
    const std::vector<double> as_read = std::exchange(column.values, {});
    if (source.numbers + source.words == 0) continue;
    for (const std::size_t row : order) column.values.push_back(as_read[row]);
    if (source.ms_per_unit == 0) {
      if (source.words == 0) run.own_counters.push_back(std::move(column));
    } else if (const char* reason = why_not_a_phase(column.values, frame_ms)) {
      note(fmt::format("{} is not taken for a phase, since {}", column.heading, reason));
    } else {
      if (source.words > 0) {
        note(fmt::format("{} has {} cell(s) that are not times, which count as 0", column.heading,
                         with_commas(source.words)));
      }
      run.own_phases.push_back(std::move(column));
    }
  }
  if (left_out_ > 0)
    note(fmt::format("left out {} column(s) past {} phases and counters", left_out_,
                     max_own_columns));
}

}  // namespace salvo
