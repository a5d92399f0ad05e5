#include "support/text.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>
#include <vector>

#include "support/errors.hpp"

namespace salvo {
namespace {

constexpr std::size_t longest_compared_word = 60;

bool is_continuation(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// ICU calls this for each run of bytes that is not UTF-8.
void read_as_windows_1252(const void* converter, UConverterToUnicodeArgs* output, const char* bytes,
                          std::int32_t count, UConverterCallbackReason reason, UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;  // Only news of a reset or a close.
  *status = U_ZERO_ERROR;
  std::array<UChar, 8> letters{};
  const std::int32_t length = ucnv_toUChars(static_cast<UConverter*>(const_cast<void*>(converter)),
                                            letters.data(), letters.size(), bytes, count, status);
  ucnv_cbToUWriteUChars(output, letters.data(), length, 0, status);
}

/// Nothing is guessed. Statistical detectors, ICU's among them, take UTF-8 for an 8-bit encoding
/// if it is English prose with one accent, or has a few accents and a stray byte.
std::string to_utf8(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  const auto mark_bytes = static_cast<std::int32_t>(std::min<std::size_t>(bytes.size(), 4));
  const char* marked = ucnv_detectUnicodeSignature(bytes.data(), mark_bytes, nullptr, &status);
  const icu::LocalUConverterPointer windows(ucnv_open("windows-1252", &status));
  const icu::LocalUConverterPointer from(ucnv_open(marked != nullptr ? marked : "UTF-8", &status));
  const icu::LocalUConverterPointer to(ucnv_open("UTF-8", &status));
  ucnv_setToUCallBack(from.getAlias(), read_as_windows_1252, windows.getAlias(), nullptr, nullptr,
                      &status);

  std::string text;
  text.reserve(bytes.size());
  std::array<char, 16384> block{};
  std::array<UChar, 1024> pivot{};
  UChar* pivot_from = pivot.data();
  UChar* pivot_to = pivot.data();
  const char* next = bytes.data();
  for (bool has_more = U_SUCCESS(status) != 0; has_more;) {
    char* filled = block.data();
    status = U_ZERO_ERROR;
    ucnv_convertEx(to.getAlias(), from.getAlias(), &filled, block.data() + block.size(), &next,
                   bytes.data() + bytes.size(), pivot.data(), &pivot_from, &pivot_to,
                   pivot.data() + pivot.size(), 0, 1, &status);
    text.append(block.data(), filled);
    has_more = status == U_BUFFER_OVERFLOW_ERROR;
  }
  if (U_FAILURE(status) != 0)
    throw InputError(fmt::format("the text's encoding cannot be read ({}). Save it as UTF-8.",
                                 u_errorName(status)));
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
  bytes = to_utf8(bytes);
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

bool is_mistyping_of(std::string_view word, std::string_view meant) {
  return edit_distance(lower_case(word.substr(0, longest_compared_word)), meant) <=
         meant.size() / 3;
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

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

}  // namespace salvo
