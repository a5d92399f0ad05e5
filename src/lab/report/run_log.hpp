#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "lab/frames/frame_row.hpp"

namespace salvo {

using FrameField = double FrameRow::*;

/// Whose frames they are, in a log that tells.
struct Presenter {
  std::string application = {};
  std::string process = {};
  std::string swap_chain = {};
};

/// A column that a program has named for itself.
struct OwnColumn {
  std::string heading;
  std::string name;                 ///< The heading without its unit.
  std::vector<double> values = {};  ///< One for each row. A phase's are in ms.
};

/// The frames of one run, from any tool. `frame`, `time_s` and `frame_ms` are always filled in.
struct RunLog {
  std::string name;
  std::string tool;                     ///< "Salvo", "MangoHud" or "PresentMon".
  std::vector<FrameRow> rows = {};      ///< Never empty.
  std::vector<FrameField> fields = {};  ///< The columns that the file had.
  std::vector<std::pair<std::string, std::string>> details = {};  ///< Machine, build and so on.
  std::vector<std::string> notes = {};  ///< What the reader left out, and why.
  Presenter presenter = {};
  /// The same for the runs of one log, which are never compared. With none, it is a log of its own.
  std::optional<std::size_t> log_number = {};
  /// Zero if the rows are every frame. Otherwise each is the one frame that a timer caught.
  double sample_interval_ms = 0;
  double clock_step_ms = 0;          ///< The least time that its clock could show, if the log says.
  std::size_t generated_frames = 0;  ///< These have no rows,
  std::size_t rewound_frames = 0;    ///< nor have these.
  std::vector<OwnColumn> own_phases = {};
  std::vector<OwnColumn> own_counters = {};

  [[nodiscard]] bool shares_log_with(const RunLog& other) const {
    return this == &other || (log_number && log_number == other.log_number);
  }
  [[nodiscard]] bool sampled() const { return sample_interval_ms > 0; }
  /// What a row is, for labels.
  [[nodiscard]] const char* row_noun() const { return sampled() ? "sample" : "frame"; }
  /// How much of the time line a row takes up.
  [[nodiscard]] double extent_ms(const FrameRow& row) const {
    return sampled() ? std::min(row.frame_ms, sample_interval_ms) : row.frame_ms;
  }
  [[nodiscard]] double duration_s() const {
    return rows.back().time_s + extent_ms(rows.back()) / 1000 - (sampled() ? 0 : rows[0].time_s);
  }

  [[nodiscard]] bool has(FrameField field) const {
    return std::find(fields.begin(), fields.end(), field) != fields.end();
  }
  /// Other programs use names such as `sim_ms` and `wait_ms` too, for work of their own.
  [[nodiscard]] bool is_the_games() const {
    return has(&FrameRow::sim_ms) && has(&FrameRow::ticks) && has(&FrameRow::coasting);
  }
  /// Whether it tells a frame's work from its presenting and waiting.
  [[nodiscard]] bool has_work() const {
    const auto idles = [](const FrameRow& row) { return row.wait_ms + row.present_ms > 0; };
    return has(&FrameRow::work_ms) && std::any_of(rows.begin(), rows.end(), idles);
  }
  /// As `salvo run` records them.
  [[nodiscard]] bool rows_are_ticks() const {
    const auto is_a_tick = [](const FrameRow& row) { return row.frame_ms == row.sim_ms; };
    return is_the_games() && std::all_of(rows.begin(), rows.end(), is_a_tick);
  }
  [[nodiscard]] std::vector<double> column(FrameField field) const {
    std::vector<double> values(rows.size());
    std::transform(rows.begin(), rows.end(), values.begin(),
                   [field](const FrameRow& row) { return row.*field; });
    return values;
  }
};

}  // namespace salvo
