#include "lab/report/difference.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "lab/report/time_words.hpp"
#include "support/text.hpp"

namespace salvo {
namespace {

std::string difference_sentence(const Analysis& baseline, const Analysis& run) {
  const Percentiles& before = baseline.frames.frame_ms;
  const Percentiles& now = run.frames.frame_ms;
  std::string text =
      fmt::format("Here a typical frame took {}, and a slow one {}.",
                  compare_times(before.p50, now.p50), compare_times(before.p99, now.p99));
  if (baseline.work && run.work) {
    text += fmt::format(" The work in a frame took {}.",
                        compare_times(baseline.work->frame_ms.p50, run.work->frame_ms.p50));
  }
  return text;
}

TextTable difference_table(const Analysis& baseline, const Analysis& run) {
  TextTable table{{""}, {"the other"}, {"this one"}, {"change"}};
  const std::vector<KeyFigure> before = key_figures(baseline);
  const std::vector<KeyFigure> now = key_figures(run);
  for (std::size_t i = 0; i < std::min(before.size(), now.size()); ++i) {
    table[0].emplace_back(now[i].label);
    table[1].push_back(before[i].text);
    table[2].push_back(now[i].text);
    table[3].push_back(percent_change(now[i].value, before[i].value));
  }
  return table;
}

std::vector<std::string> differing_circumstances(const RunLog& baseline, const RunLog& run) {
  std::vector<std::string> found;
  if (baseline.rows_are_ticks() != run.rows_are_ticks())
    found.emplace_back("One of the two ran with no window, so its frames are ticks alone.");
  if (baseline.tool != run.tool)
    found.push_back(fmt::format("Recorded by {}, then by {}.", baseline.tool, run.tool));
  for (const auto& [key, value] : run.details) {
    for (const auto& [old_key, old_value] : baseline.details) {
      if (key != old_key || key == "started" || value == old_value) continue;
      found.push_back(fmt::format("Different {}: {}; then {}.", printable(key),
                                  printable(old_value, 200), printable(value, 200)));
      break;
    }
  }
  return found;
}

}  // namespace

Difference difference_from(const Analysis& baseline, const Analysis& run) {
  return {difference_sentence(baseline, run), difference_table(baseline, run),
          differing_circumstances(baseline.log, run.log)};
}

}  // namespace salvo
