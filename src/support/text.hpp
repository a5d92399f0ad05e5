#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "platform/numbers.hpp"

namespace salvo {

/// Text as editors and spreadsheets save it, turned into UTF-8 with no byte-order mark and with
/// "\n" line ends. A byte-order mark names the encoding. Without one it is UTF-8, and any byte that
/// is not is a letter of Windows-1252.
std::string decode_text(std::string bytes);

std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);

/// Removes from `text` everything up to and including the first `mark`, and gives what was before
/// it.
inline std::string_view take_until(std::string_view& text, char mark) {
  const std::string_view part = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

/// The number that the whole of `text` spells, in any locale. `base` is for whole numbers only.
template <class Number, class... Base>
std::optional<Number> parse_exactly(std::string_view text, Base... base) {
  Number value{};
  const char* const end = text.data() + text.size();
  std::from_chars_result read{};
  if constexpr (std::is_floating_point_v<Number>) {
    read = platform::from_chars(text.data(), end, value);
  } else {
    read = std::from_chars(text.data(), end, value, base...);
  }
  if (read.ec != std::errc() || read.ptr != end) return std::nullopt;
  return value;
}

/// A user's text made fit for a message: control characters replaced, and cut short if long.
std::string printable(std::string_view text, std::size_t longest = 60);

/// The candidate that takes the fewest edits to reach from `word`. Precondition: there is one.
std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates);
/// Whether at most a third of its letters are wrong.
bool is_mistyping_of(std::string_view word, std::string_view meant);

/// "a, b or c".
std::string list_choices(std::span<const std::string_view> choices);

/// 1234567 as "1,234,567".
std::string with_commas(std::uint64_t number);
/// "1 frame" or "1,200 frames".
std::string counted(std::uint64_t count, std::string_view noun);

/// The local time as "2031-04-09_17-05-33", for file names that sort.
std::string file_timestamp();

}  // namespace salvo
