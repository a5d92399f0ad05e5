#include "lab/report/time_words.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.hpp"
#include "support/text_table.hpp"

namespace salvo {

std::string compare_times(double before_ms, double after_ms) {
  if (std::max(before_ms, after_ms) <= 1.1 * std::min(before_ms, after_ms)) return "about as long";
  const std::string times =
      fmt::format("({} ms, then {})", format_ms(before_ms), format_ms(after_ms));
  if (before_ms < 1e-6) return "longer " + times;
  const double ratio = after_ms / before_ms;
  if (ratio >= 2) return fmt::format("{:.1f} times as long {}", ratio, times);
  return ratio > 1 ? fmt::format("{:.0f}% longer {}", 100 * (ratio - 1), times)
                   : fmt::format("{:.0f}% less time {}", std::min(100 * (1 - ratio), 99.0), times);
}

std::string percent_change(double value, double baseline) {
  return baseline > 0 ? fmt::format("{:+.1f}%", 100 * (value / baseline - 1)) : "-";
}

}  // namespace salvo
