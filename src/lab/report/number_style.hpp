#pragma once

#include <optional>
#include <string_view>

namespace salvo {

/// Beyond any real time or count, and small enough that sums and conversions cannot overflow.
inline constexpr double largest_log_value = 1e12;

inline bool is_absent(std::string_view cell) {
  return cell.empty() || cell == "NA" || cell == "N/A" || cell == "#N/A" || cell == "na";
}

enum class DecimalMark : char { point = '.', comma = ',' };

/// Which mark a cell shows its file to use. Nothing if it has none, or if like "1,234" it could be
/// read either way.
std::optional<DecimalMark> mark_shown_by(std::string_view cell);

/// A finite number as a spreadsheet may write it, with its thousands grouped or not. Nothing for
/// any other text, or for groups that are not of three.
std::optional<double> parse_decimal(std::string_view cell, DecimalMark mark);

}  // namespace salvo
