#include "support/text_table.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace salvo {

std::string aligned(const TextTable& table) {
  std::vector<std::size_t> widths;
  for (const TextRow& row : table) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const TextRow& row : table) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      text += i == 0 ? fmt::format("{:<{}}", row[i], widths[i])
                     : fmt::format("  {:>{}}", row[i], widths[i]);
    }
    text += '\n';
  }
  return text;
}

std::string format_ms(double duration_ms) {
  const int decimals = duration_ms < 0.1 ? 4 : (duration_ms < 1 ? 3 : 2);
  return fmt::format("{:.{}f}", duration_ms, duration_ms < 100 ? decimals : 0);
}

}  // namespace salvo
