#include "timing/frame_row.hpp"

#include <charconv>

namespace salvo {

std::string csv_header() {
  std::string header;
  for (const FrameColumn& column : frame_columns) header.append(column.name).push_back(',');
  header.back() = '\n';
  return header;
}

void append_csv(const FrameRow& row, std::string& text) {
  std::array<char, 340> digits{};  // Room for any double in full.
  for (const FrameColumn& column : frame_columns) {
    const double value = row.*column.field;
    const auto written = std::to_chars(digits.begin(), digits.end(), value,
                                       std::chars_format::fixed, value == 0 ? 0 : column.decimals);
    text.append(digits.data(), written.ptr).push_back(',');
  }
  text.back() = '\n';
}

}  // namespace salvo
