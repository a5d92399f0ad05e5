#include "support/text.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <uchardet.h>

#include <algorithm>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

#include "platform/encoding.hpp"

namespace salvo {
namespace {

constexpr std::size_t longest_compared_word = 60;

bool is_continuation(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// uchardet's name for the encoding of `sample`; empty if it cannot tell.
std::string ask_uchardet(std::string_view sample) {
  // It is sure of UTF-8 only after six letters outside ASCII: shown once, a UTF-8 "café" is taken
  // for Windows-1250.
  constexpr int showings = 6;
  const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
  for (int i = 0; i < showings; ++i)
    uchardet_handle_data(detector.get(), sample.data(), sample.size());
  uchardet_data_end(detector.get());
  return uchardet_get_charset(detector.get());
}

/// Lines are shown one at a time, because uchardet sees no UTF-8 after a stray byte or an emoji.
/// Those of plain ASCII tell it nothing, and all of a long log would take it minutes.
std::string detect_encoding(std::string_view bytes) {
  constexpr std::size_t enough_bytes = 16384;
  constexpr std::ptrdiff_t lead_in_bytes = 32;
  std::string sample;
  while (!bytes.empty() && sample.size() < enough_bytes) {
    const std::string_view line = take_until(bytes, '\n');
    const auto is_ascii = [](unsigned char byte) { return byte < 0x80; };
    const auto ascii_bytes = std::find_if_not(line.begin(), line.end(), is_ascii) - line.begin();
    if (ascii_bytes == std::ssize(line)) continue;
    const std::size_t start = std::max<std::ptrdiff_t>(ascii_bytes - lead_in_bytes, 0);
    const std::string shown = std::string(line.substr(start, enough_bytes)) + '\n';
    if (std::string encoding = ask_uchardet(shown); encoding.starts_with("UTF")) return encoding;
    sample += shown;
  }
  return ask_uchardet(sample);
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
  // Converting a long log takes three times its memory, and a second that cannot be cancelled.
  const bool ascii =
      std::all_of(bytes.begin(), bytes.end(), [](unsigned char byte) { return byte < 0x80; });
  // uchardet denies that text with an emoji is UTF-8, and what Salvo saved must read as it was.
  if (!ascii && platform::to_utf8(bytes, "UTF-8") != bytes)
    bytes = platform::to_utf8(bytes, detect_encoding(bytes));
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
