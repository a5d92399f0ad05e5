#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "timing/frame_row.hpp"

namespace salvo {

using FrameField = double FrameRow::*;

/// The frames of one run, from any tool. `frame`, `time_s` and `frame_ms` are always filled in.
struct RunLog {
  std::string name;
  std::string tool;                     ///< "Salvo", "MangoHud" or "PresentMon".
  std::vector<FrameRow> rows = {};      ///< Never empty.
  std::vector<FrameField> fields = {};  ///< The columns that the file had.
  std::vector<std::pair<std::string, std::string>> details = {};  ///< Machine, build and so on.
  std::vector<std::string> notes = {};  ///< What the reader left out, and why.

  [[nodiscard]] bool has(FrameField field) const {
    return std::find(fields.begin(), fields.end(), field) != fields.end();
  }
  [[nodiscard]] std::vector<double> column(FrameField field) const {
    std::vector<double> values(rows.size());
    std::transform(rows.begin(), rows.end(), values.begin(),
                   [field](const FrameRow& row) { return row.*field; });
    return values;
  }
};

}  // namespace salvo
