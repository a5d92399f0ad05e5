#include "timing/column_names.hpp"

namespace salvo {
namespace {

bool begins_like_a_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first != std::string_view::npos && text.find_first_of("=+-@'") == first;
}

}  // namespace

std::string heading_key(std::string_view text) {
  std::string key;
  for (char letter : text) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) key += letter;
  }
  return key;
}

std::string as_csv_text(std::string_view text) {
  std::string cell = begins_like_a_formula(text) ? "'" : "";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return text.find_first_of("\",;|\t\r\n") == std::string_view::npos ? cell : '"' + cell + '"';
}

std::string from_csv_text(std::string_view cell) {
  if (cell.starts_with('\'') && begins_like_a_formula(cell.substr(1))) cell.remove_prefix(1);
  std::string text;
  for (std::size_t i = 0; i < cell.size(); i += cell.substr(i, 2) == "\"\"" ? 2 : 1)
    text += cell[i];
  return text;
}

}  // namespace salvo
