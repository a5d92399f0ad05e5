#pragma once

#include <string>
#include <vector>

namespace salvo {

using TextRow = std::vector<std::string>;
/// The first row holds the headings. A row may be short.
using TextTable = std::vector<TextRow>;

/// For a terminal: the first column to the left, and the rest, being numbers, to the right.
std::string aligned(const TextTable& table);

/// With the decimals to show three or four significant figures.
std::string format_ms(double duration_ms);

}  // namespace salvo
