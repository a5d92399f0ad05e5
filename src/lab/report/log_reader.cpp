#include "lab/report/log_reader.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <numeric>
#include <salvo/timing/statistics.hpp>

#include "lab/report/generated_frames.hpp"
#include "lab/report/log_clock.hpp"
#include "lab/report/log_layout.hpp"
#include "lab/report/own_columns.hpp"
#include "support/errors.hpp"
#include "support/json.hpp"
#include "support/text.hpp"
#include "timing/recording_file.hpp"

namespace salvo {
namespace {

/// Such as #N/A, #DIV/0! or #NAME?, which begin as a comment does.
bool is_spreadsheet_error(std::string_view cell) {
  return cell == "#N/A" || cell == "#NV" ||
         (cell.find_first_of(" abcdefghijklmnopqrstuvwxyz") == std::string_view::npos &&
          (cell.ends_with('!') || cell.ends_with('?')));
}

class LogParser {
 public:
  LogParser(std::string_view text, std::string file, std::optional<DecimalMark> mark)
      : file_(std::move(file)),
        layout_(find_layout(text, file_, mark)),
        lines_(layout_.rows),
        own_columns_(layout_),
        is_filled_(layout_.columns.size()) {
    const auto frame = std::find_if(
        layout_.columns.begin(), layout_.columns.end(),
        [](const LogLayout::Column& column) { return column.field == &FrameRow::frame; });
    if (frame != layout_.columns.end()) frame_column_ = frame->index;
    line_count_ = static_cast<std::size_t>(std::count(text.begin(), text.end(), '\n'));
    if (line_count_ > max_log_rows + lines_.line()) {
      throw InputError(fmt::format("{}: past the limit of {} rows. Split the file.", file_,
                                   with_commas(max_log_rows)));
    }
  }

  std::vector<RunLog> parse(const Progress& progress) {
    while (lines_.next(cells_)) {
      progress(static_cast<double>(lines_.line()) / static_cast<double>(line_count_ + 1));
      if (const char* reason = reason_to_skip()) {
        skip(reason);
      } else {
        read_row();
      }
    }
    std::vector<RunLog> runs;
    for (Draft& draft : drafts_) {
      progress(1);
      correct(draft);
      if (draft.run.rows.empty()) continue;
      finish(draft.run);
      runs.push_back(std::move(draft.run));
    }
    if (runs.empty())
      throw InputError(fmt::format("{}: it has a header but no frames. Record for longer.", file_));
    runs[0].rewound_frames = rewound_frames_;
    for (const auto& [reason, lines] : skipped_) {
      runs[0].notes.push_back(fmt::format("{}: left out {} {} (first at line {})", file_,
                                          with_commas(lines.count), reason, lines.first));
    }
    return runs;
  }

 private:
  struct Skipped {
    std::size_t count = 0;
    std::size_t first = 0;
  };
  /// A run as its rows were written.
  struct Draft {
    RunLog run;
    std::vector<bool> generated = {};  ///< For each row of a PresentMon log.
    std::string_view last_present_time = {};
    std::vector<double> elapsed_ns = {};  ///< For each row of a MangoHud log, if all have it.
  };

  [[nodiscard]] std::string_view cell(std::optional<std::size_t> index) const {
    return index && *index < cells_.size() ? cells_[*index] : std::string_view();
  }
  [[noreturn]] void fail(std::string_view problem) const {
    throw InputError(fmt::format("{}:{}: {}", file_, lines_.line(), problem));
  }
  void skip(const char* reason) {
    Skipped& lines = skipped_[reason];
    if (lines.count++ == 0) lines.first = lines_.line();
  }

  [[nodiscard]] const char* reason_to_skip() const {
    if (lines_.unterminated() && cells_.size() < (width_ > 0 ? width_ : layout_.header.size()))
      return "last line that was cut short";
    if (cells_ == layout_.header) return "repeated header(s)";
    const auto is_label = [&](std::string_view text) {
      return !text.empty() && !parse_decimal(text, layout_.mark);
    };
    if ((cells_[0].starts_with('#') && !is_spreadsheet_error(cells_[0])) ||
        (cells_.size() == 1 && layout_.header.size() > 1 && is_label(cells_[0])))
      return "line(s) of notes";
    if (is_absent(cell(layout_.columns[0].index)) && !is_generated())
      return "row(s) with no frame time";
    // A spreadsheet's totals have a label, or nothing, where a frame has its number.
    const std::string first = lower_case(cells_[0].substr(0, 8));
    const bool total = first == "total" || first == "totals" || first == "sum" ||
                       first == "average" || first == "mean";
    return total || (frame_column_ && !parse_decimal(cell(frame_column_), layout_.mark))
               ? "row(s) that are not frames"
               : reason_to_disbelieve();
  }

  /// Other tools write such times for a frame with none before it, or when their clock wraps.
  [[nodiscard]] const char* reason_to_disbelieve() const {
    if (layout_.tool == LogTool::salvo || is_generated()) return nullptr;
    const std::string_view text = cell(layout_.columns[0].index);
    const auto time = parse_decimal(text, layout_.mark);
    if (text == "inf" || time > largest_log_value) return "row(s) with an impossibly long frame";
    if (time != 0.0 || parse_decimal(cell(layout_.cpu_wait), layout_.mark) > 0.0) return nullptr;
    return layout_.tool == LogTool::presentmon
               ? "row(s) with a frame time of 0, as first frames and generated frames have"
               : "row(s) with a frame time of 0";
  }

  [[nodiscard]] bool is_generated() const {
    return layout_.frame_type && is_generated_frame_type(cell(layout_.frame_type));
  }

  [[nodiscard]] double number(std::size_t index, std::string_view name) const {
    const std::string_view text = cell(index);
    if (is_absent(text)) return 0;
    const auto value = parse_decimal(text, layout_.mark);
    if (value && *value >= 0 && *value <= largest_log_value) return *value;
    const bool regrouped = std::count(text.begin(), text.end(), '.') > 1;
    fail(fmt::format(
        "{}: \"{}\" is not a number from 0 to {:g}. {}", printable(name), printable(text),
        largest_log_value,
        regrouped
            ? "A spreadsheet has taken the decimal points for thousands; use the original file."
            : "Correct or remove that row."));
  }

  void read_row() {
    if (cells_.size() > layout_.header.size() && parse_decimal(cells_.back(), layout_.mark)) {
      fail(
          fmt::format("{} cells under {} headings. If those are decimal commas, save the file with "
                      "semicolons between cells.",
                      cells_.size(), layout_.header.size()));
    }
    width_ = std::min(cells_.size(), layout_.header.size());
    FrameRow row;
    for (std::size_t i = 0; i < layout_.columns.size(); ++i) {
      const LogLayout::Column& column = layout_.columns[i];
      row.*column.field = number(column.index, column.name);
      if (!is_filled_[i]) is_filled_[i] = !is_absent(cell(column.index));
    }
    if (!row.counts()) {
      skip(row.throttled != 0 ? "minimised frame(s)" : "rewound frame(s)");
      if (row.throttled == 0) ++rewound_frames_;
      return;
    }
    // MangoHud writes "inf" for its first rate, so this cell is not held to be a number.
    if (const auto fps = parse_decimal(cell(layout_.fps), layout_.mark);
        layout_.fps && fps && *fps * row.frame_ms > 0) {
      units_per_second_.push_back(*fps * row.frame_ms);
    }
    Draft& draft = draft_for_row();
    const auto clock = parse_decimal(cell(layout_.clock), layout_.mark);
    if (layout_.tool == LogTool::presentmon) {
      add_present(draft, row);
      latest_present_s_ = std::max(latest_present_s_, clock.value_or(0));
      return;
    }
    draft.run.rows.push_back(row);
    own_columns_.read(cells_);
    if (clock && std::abs(*clock) < 1e6 * largest_log_value) draft.elapsed_ns.push_back(*clock);
  }

  void add_present(Draft& draft, FrameRow row) const {
    if (layout_.cpu_wait) row.frame_ms += number(*layout_.cpu_wait, "CPUWait");
    const bool generated = is_generated();
    // A present from which the driver made several frames has a row for each, all with its time.
    const std::string_view time = cell(layout_.present_time);
    const bool repeats = row.frame_ms > 0 && !is_absent(time) &&
                         time == std::exchange(draft.last_present_time, time);
    if (repeats && (generated || draft.generated.back())) row.frame_ms = 0;
    draft.generated.push_back(generated);
    draft.run.rows.push_back(row);
  }

  Draft& draft_for_row() {
    const auto [entry, is_new] = run_indices_.try_emplace(
        {layout_.process ? cell(layout_.process) : cell(layout_.application),
         cell(layout_.swap_chain)},
        drafts_.size());
    if (!is_new) return drafts_[entry->second];
    if (drafts_.size() == max_runs_in_a_log)
      fail(fmt::format("past the limit of {} runs in a file. Capture fewer processes.",
                       max_runs_in_a_log));

    constexpr std::array tools{"Salvo", "MangoHud", "PresentMon"};
    RunLog run{std::filesystem::path(file_).filename().string(),
               tools.at(static_cast<std::size_t>(layout_.tool))};
    for (const LogLayout::Column& column : layout_.columns) run.fields.push_back(column.field);
    run.presenter = {std::string(cell(layout_.application)), std::string(cell(layout_.process)),
                     std::string(cell(layout_.swap_chain))};
    const std::string whose = fmt::format("{} {} {}", run.presenter.application,
                                          run.presenter.process, run.presenter.swap_chain);
    if (trimmed(whose).empty()) {
      run.rows.reserve(line_count_);
    } else {
      run.name += fmt::format(": {}", trimmed(whose));
    }
    return drafts_.emplace_back(Draft{std::move(run)});
  }

  /// Turns another tool's rows into frames that the game rendered, in ms.
  void correct(Draft& draft) const {
    if (layout_.tool == LogTool::presentmon) {
      fold_generated_frames(draft.run, std::move(draft.generated));
      if (latest_present_s_ > 0) drop_impossible_rows(draft.run, 1000 * latest_present_s_);
    } else if (layout_.tool == LogTool::mangohud) {
      convert_mangohud_unit(draft.run);
      if (draft.elapsed_ns.size() == draft.run.rows.size())
        apply_elapsed(draft.run, draft.elapsed_ns);
      // It marks none, and samples are not next to each other.
      if (!draft.run.sampled())
        fold_generated_frames(draft.run, std::vector<bool>(draft.run.rows.size()));
    }
  }

  /// Up to 0.6.8 frametime is in microseconds. Either way, times fps it makes one second.
  void convert_mangohud_unit(RunLog& run) const {
    const double per_second = median(units_per_second_);
    const auto near = [&](double unit) { return per_second > unit / 3 && per_second < unit * 3; };
    if (near(1e3)) return;
    if (!near(1e6)) {
      throw InputError(
          fmt::format("{}: frametime agrees with fps neither as ms nor as µs. Use the log as "
                      "MangoHud wrote it.",
                      file_));
    }
    for (FrameRow& row : run.rows) row.frame_ms /= 1000;
  }

  void finish(RunLog& run) {
    for (std::size_t i = 1; i < layout_.columns.size(); ++i) {
      if (!is_filled_[i]) std::erase(run.fields, layout_.columns[i].field);
    }
    std::vector<std::size_t> order(run.rows.size());
    std::iota(order.begin(), order.end(), 0);
    const auto by_frame = [](const FrameRow& a, const FrameRow& b) { return a.frame < b.frame; };
    if (!std::is_sorted(run.rows.begin(), run.rows.end(), by_frame)) {
      std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return by_frame(run.rows[a], run.rows[b]);
      });
      std::stable_sort(run.rows.begin(), run.rows.end(), by_frame);
    }
    own_columns_.move_into(run, order);
    const bool numbered = run.has(&FrameRow::frame);
    const bool timed = run.has(&FrameRow::time_s) || run.sampled();
    if (!timed) run.rows[0].time_s = 0;
    for (std::size_t i = 1; i < run.rows.size(); ++i) {
      const FrameRow& before = run.rows[i - 1];
      if (!numbered) run.rows[i].frame = before.frame + 1;
      if (!timed) run.rows[i].time_s = before.time_s + before.frame_ms / 1000;
    }
  }

  std::string file_;
  LogLayout layout_;
  CsvLines lines_;
  OwnColumnReader own_columns_;
  std::vector<bool> is_filled_;  ///< For each of the layout's columns: whether any row has a value.
  Cells cells_;
  std::optional<std::size_t> frame_column_;
  std::size_t line_count_ = 0;
  std::size_t width_ = 0;  ///< Of the last row read.
  std::vector<Draft> drafts_;
  double latest_present_s_ = 0;
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> run_indices_;
  std::map<std::string_view, Skipped> skipped_;
  std::size_t rewound_frames_ = 0;
  std::vector<double> units_per_second_;
};

/// An object as "key value, key value".
std::string as_phrase(const Json& value) {
  if (!value.is_object()) return value.is_string() ? value.get<std::string>() : value.dump();
  std::string phrase;
  for (const auto& item : value.items()) {
    phrase +=
        fmt::format("{}{} {}", phrase.empty() ? "" : ", ", item.key(), as_phrase(item.value()));
  }
  return phrase;
}

void add_details(const std::filesystem::path& path, RunLog& run) {
  Json metadata;
  try {
    metadata =
        parse_shallow_json(decode_text(read_file(path, megabyte, "recording's description")));
  } catch (const std::exception&) {
    return;
  }
  if (!metadata.is_object()) return;
  if (const Json& step = metadata["clock_step_ms"]; step.is_number()) run.clock_step_ms = step;
  for (const char* key : {"scene", "settings", "machine", "build", "display", "started"}) {
    if (metadata.contains(key)) run.details.emplace_back(key, as_phrase(metadata[key]));
  }
  if (const Json& own = metadata["metadata"]; own.is_object()) {
    for (const auto& item : own.items())
      run.details.emplace_back(item.key(), as_phrase(item.value()));
  }
}

}  // namespace

std::vector<RunLog> parse_log(std::string bytes, const std::string& file,
                              std::optional<DecimalMark> mark, const Progress& progress) {
  const std::string text = decode_text(std::move(bytes));
  progress(0);
  if (trimmed(text).empty())
    throw InputError(fmt::format("{}: not a timing log: the file is empty.", file));
  return LogParser(text, file, mark).parse(progress);
}

std::vector<RunLog> read_log(const std::filesystem::path& path, std::optional<DecimalMark> mark,
                             const Progress& progress) {
  std::vector<RunLog> runs =
      parse_log(read_file(path, max_log_file_bytes, "timing log", [&] { progress(0); }),
                path.string(), mark, progress);
  add_details(metadata_path(path), runs.front());
  return runs;
}

}  // namespace salvo
