#include "support/text.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <numeric>
#include <utility>
#include <vector>

namespace salvo {
namespace {

constexpr std::size_t longest_compared_word = 60;

bool is_continuation(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// Checks lengths only, which is enough to tell UTF-8 from a one-byte encoding. The last character
/// may be cut short, as in a file that was still being written.
bool looks_like_utf8(std::string_view text) {
  int owed = 0;
  for (const char byte : text) {
    const int leading_ones = std::countl_one(static_cast<unsigned char>(byte));
    if ((owed > 0) != is_continuation(byte) || leading_ones > 4) return false;
    owed = owed > 0 ? owed - 1 : std::max(leading_ones - 1, 0);
  }
  return true;
}

/// Skips `unit` bytes at anything that has no meaning in `encoding`.
std::string to_utf8(std::string& bytes, const char* encoding, std::size_t unit) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return bytes;
  std::string text(bytes.size() / unit * 3 + 4, '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  while (iconv(converter, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1) &&
         errno == EILSEQ && in_left >= unit) {
    in += unit;
    in_left -= unit;
  }
  iconv_close(converter);
  text.resize(text.size() - out_left);
  return text;
}

void unify_line_ends(std::string& text) {
  if (text.find('\r') == std::string::npos) return;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool carriage_return = text[i] == '\r';
    if (carriage_return && text[i + 1] == '\n') continue;
    text[kept++] = carriage_return ? '\n' : text[i];
  }
  text.resize(kept);
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1, replaced}));
    }
  }
  return row.back();
}

}  // namespace

std::string decode_text(std::string bytes) {
  const bool long_enough = bytes.size() >= 4;
  if (bytes.starts_with("\xFF\xFE") ||
      (long_enough && bytes[0] != 0 && bytes[1] == 0 && bytes[3] == 0)) {
    bytes = to_utf8(bytes, "UTF-16LE", 2);
  } else if (bytes.starts_with("\xFE\xFF") ||
             (long_enough && bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0)) {
    bytes = to_utf8(bytes, "UTF-16BE", 2);
  } else if (!looks_like_utf8(bytes)) {
    bytes = to_utf8(bytes, "WINDOWS-1252", 1);
  }
  while (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  if (bytes.ends_with('\x1A')) bytes.pop_back();  // DOS tools mark the end of a file so.
  unify_line_ends(bytes);
  return bytes;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  const auto is_blank = [](char letter) {
    return letter == ' ' || letter == '\t' || letter == '\n';
  };
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string printable(std::string_view text, std::size_t longest) {
  std::size_t length = std::min(text.size(), longest);
  while (length > 0 && length < text.size() && is_continuation(text[length])) --length;
  std::string shown(text.substr(0, length));
  std::replace_if(
      shown.begin(), shown.end(), [](unsigned char byte) { return byte < ' ' || byte == 0x7F; },
      '?');
  return length < text.size() ? shown + "..." : shown;
}

std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates) {
  const std::string lower = lower_case(word.substr(0, longest_compared_word));
  return *std::min_element(candidates.begin(), candidates.end(), [&](auto a, auto b) {
    return edit_distance(lower, a.substr(0, longest_compared_word)) <
           edit_distance(lower, b.substr(0, longest_compared_word));
  });
}

std::string list_choices(std::span<const std::string_view> choices) {
  if (choices.size() < 2) return std::string(choices.empty() ? "" : choices.front());
  return fmt::format("{} or {}", fmt::join(choices.first(choices.size() - 1), ", "),
                     choices.back());
}

std::string with_commas(std::uint64_t number) {
  return fmt::format("{}", fmt::group_digits(number));
}

std::string file_timestamp() {
  return fmt::format("{:%Y-%m-%d_%H-%M-%S}", fmt::localtime(std::time(nullptr)));
}

}  // namespace salvo
