#include "lab/report/log_layout.hpp"

#include <fmt/core.h>

#include <map>

#include "lab/report/other_formats.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include "timing/column_names.hpp"

namespace salvo {
namespace {

/// Title rows and banners come before a header, but not this many.
constexpr std::size_t lines_before_header = 100;
constexpr std::size_t rows_sampled_for_mark = 2000;

class Header {
 public:
  Header(const Cells& cells, std::string place) : place_(std::move(place)) {
    for (std::size_t i = 0; i < cells.size(); ++i)
      indices_.emplace(heading_key(cells[i].substr(0, 64)), i);
  }

  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const {
    const auto [first, last] = indices_.equal_range(heading_key(name));
    if (first == last) return std::nullopt;
    if (std::next(first) != last) {
      throw InputError(
          fmt::format("{}: two columns are named {}. Rename or remove one.", place_, name));
    }
    return first->second;
  }

  [[nodiscard]] std::optional<std::size_t> first_of(
      std::initializer_list<std::string_view> names) const {
    for (const std::string_view name : names) {
      if (const auto index = find(name)) return index;
    }
    return std::nullopt;
  }

 private:
  std::multimap<std::string, std::size_t> indices_;
  std::string place_;
};

/// Nothing if this is not a header.
std::optional<LogLayout> layout_from(const CsvLines& lines, const Cells& cells,
                                     const std::string& file) {
  const Header header(cells, fmt::format("{}:{}", file, lines.line()));
  if (const auto time = header.find("frame_ms")) {
    LogLayout layout{LogTool::salvo, lines, cells, {{*time, &FrameRow::frame_ms, "frame_ms"}}};
    for (const FrameColumn& column : frame_columns) {
      auto index = header.find(column.name);
      // As in `pool_active`.
      if (!index && column.decimals == 0) index = header.find(fmt::format("pool_{}", column.name));
      if (index && index != time)
        layout.columns.push_back({*index, column.field, std::string(column.name)});
    }
    return layout;
  }
  const auto between_presents = header.first_of({"MsBetweenPresents", "MsBetweenAppStart"});
  const auto whole_time = between_presents ? between_presents : header.find("FrameTime");
  const auto cpu_wait = whole_time ? std::nullopt : header.first_of({"CPUWait", "MsCPUWait"});
  const auto time = cpu_wait ? header.first_of({"CPUBusy", "MsCPUBusy"}) : whole_time;
  if (!time) return std::nullopt;
  LogLayout layout{
      LogTool::presentmon, lines, cells, {{*time, &FrameRow::frame_ms, std::string(cells[*time])}}};
  layout.application = header.find("Application");
  layout.process = header.find("ProcessID");
  layout.swap_chain = header.find("SwapChainAddress");
  layout.cpu_wait = cpu_wait;
  layout.frame_type = header.find("FrameType");
  layout.present_time =
      header.first_of({"TimeInQPC", "TimeInMs", "TimeInSeconds", "TimeInDateTime"});
  layout.clock = header.find("TimeInSeconds");
  if (between_presents || cpu_wait || layout.process || layout.application) return layout;
  layout.tool = LogTool::mangohud;
  layout.fps = header.find("fps");
  layout.clock = header.find("elapsed");
  return layout;
}

LogLayout find_header(std::string_view text, const std::string& file) {
  std::optional<LogLayout> best;
  for (const char delimiter : {',', ';', '\t', '|'}) {
    CsvLines lines(text, delimiter);
    for (Cells cells; lines.next(cells) && lines.line() <= lines_before_header;) {
      auto layout = layout_from(lines, cells, file);
      if (layout && (!best || cells.size() > best->header.size())) best = std::move(layout);
    }
  }
  const bool lacks_unit = best && best->tool == LogTool::mangohud && !best->fps;
  if (!best || lacks_unit) refuse_other_format(text, file);
  if (!best) {
    throw InputError(fmt::format(
        "{}: not a timing log: no header in its first {} lines has a column frame_ms "
        "(Salvo), frametime (MangoHud), or MsBetweenPresents, FrameTime or CPUBusy (PresentMon).",
        file, lines_before_header));
  }
  if (lacks_unit) {
    throw InputError(fmt::format(
        "{}:{}: frametime may be in ms or in µs, and there is no fps column to tell by. Keep that "
        "column, or rename this one to frame_ms if it is in ms.",
        file, best->rows.line()));
  }
  return *best;
}

DecimalMark find_mark(const LogLayout& layout, const std::string& file) {
  std::map<DecimalMark, std::string> shown;  // With the first place that shows each.
  std::string doubtful_comma;
  CsvLines lines = layout.rows;
  Cells cells;
  for (std::size_t row = 0; row < rows_sampled_for_mark && lines.next(cells); ++row) {
    if (lines.unterminated() && row > 0) break;  // It may be cut.
    for (std::size_t i = 0; i < std::min(cells.size(), layout.header.size()); ++i) {
      const auto place = [&] {
        return fmt::format("\"{}\" on line {}", printable(cells[i]), lines.line());
      };
      if (const auto mark = mark_shown_by(cells[i])) {
        if (!shown.contains(*mark)) shown[*mark] = place();
      } else if (i == layout.columns[0].index && doubtful_comma.empty() &&
                 cells[i].find(',') != std::string_view::npos) {
        doubtful_comma = place();
      }
    }
  }
  if (shown.size() == 2) {
    throw InputError(
        fmt::format("{}: it has both decimal points ({}) and decimal commas ({}). Save it again "
                    "with one of them.",
                    file, shown[DecimalMark::point], shown[DecimalMark::comma]));
  }
  if (!shown.empty()) return shown.begin()->first;
  if (doubtful_comma.empty()) return DecimalMark::point;
  // Spreadsheets separate with semicolons precisely because the comma is taken.
  if (layout.rows.delimiter() == ';') return DecimalMark::comma;
  throw InputError(
      fmt::format("{}: the comma in {} may mark decimals or thousands. Give salvo report "
                  "--decimal comma or --decimal point.",
                  file, doubtful_comma));
}

}  // namespace

LogLayout find_layout(std::string_view text, const std::string& file,
                      std::optional<DecimalMark> mark) {
  LogLayout layout = find_header(text, file);
  layout.mark = mark ? *mark : find_mark(layout, file);
  return layout;
}

}  // namespace salvo
