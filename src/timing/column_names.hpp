#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// Shared by the writer and the reader of recordings. This header is not installed.
namespace salvo {

/// The most phases and counters that a recording may have together.
inline constexpr std::size_t max_own_columns = 128;

/// The letters and digits of `text` in lower case: "Frame ms" and "FRAME_MS" are one name.
std::string heading_key(std::string_view text);

/// A cell that readers and spreadsheets take as that text, and never as a formula or as two cells.
std::string as_csv_text(std::string_view text);
/// The reverse, given a cell that has lost its outer quotes.
std::string from_csv_text(std::string_view cell);

}  // namespace salvo
