#include "game/ui/timings_graph.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "game/ui/widgets.hpp"

namespace salvo {
namespace {

constexpr Colour frame_line_colour = palette::reserved;
constexpr Colour work_line_colour = palette::active;
constexpr Colour change_mark_colour = rgb(0xC9A8FF);

class TimingsPlot {
 public:
  TimingsPlot(const RunCard& run, const Area& area)
      : run_(run), series_(run.series), area_(area), list_(*ImGui::GetWindowDrawList()) {}

  void draw() const {
    list_.AddRectFilled(area_.low, area_.high, packed(palette::well));
    draw_axes();
    draw_spread();
    draw_curve(series_.work, work_line_colour);
    draw_curve(series_.mean, frame_line_colour);
    for (const LogGap gap : series_.gaps) fill_between(gap.from_s, gap.to_s, palette::panel);
    draw_changes();
    for (const SlowFrame& slow : run_.slowest) {
      if (slow.cause != "none")
        list_.AddCircleFilled(place_of(slow), scaled(3), packed(palette::alarm));
    }
  }

  /// What is drawn at or near a point.
  [[nodiscard]] std::string explain(ImVec2 point) const {
    const float reach = scaled(7);
    for (const SlowFrame& slow : run_.slowest) {
      const ImVec2 dot = place_of(slow);
      if (slow.cause == "none" || std::hypot(dot.x - point.x, dot.y - point.y) > reach) continue;
      return fmt::format(
          "Frame {:.0f} took {} ms.{}", slow.row.frame, format_ms(slow.row.frame_ms),
          run_.has_phases ? fmt::format(" Likely cause: {} ({}).", slow.cause, slow.evidence) : "");
    }
    for (std::size_t i = 0; i < run_.stretches.size(); ++i) {
      if (std::abs(x_of(run_.stretches[i].first.time_s) - point.x) <= reach)
        return run_.stretch_words[i];
    }
    const PlotPoint nearest =
        *std::min_element(series_.mean.begin(), series_.mean.end(), [&](PlotPoint a, PlotPoint b) {
          return std::abs(x_of(a.x) - point.x) < std::abs(x_of(b.x) - point.x);
        });
    return fmt::format("{} ms a frame at {:.2f} s", format_ms(nearest.y), nearest.x);
  }

 private:
  [[nodiscard]] float x_of(double time_s) const {
    return area_.low.x + static_cast<float>(series_.seconds.share(time_s)) * area_.width();
  }
  [[nodiscard]] float y_of(double ms) const {
    return area_.high.y - static_cast<float>(series_.ms.share(ms)) * area_.height();
  }
  [[nodiscard]] ImVec2 place_of(PlotPoint point) const { return {x_of(point.x), y_of(point.y)}; }
  [[nodiscard]] ImVec2 place_of(const SlowFrame& slow) const {
    return place_of(PlotPoint{slow.row.time_s, slow.row.frame_ms});
  }
  void fill_between(double from_s, double to_s, Colour colour) const {
    list_.AddRectFilled({x_of(from_s), area_.low.y}, {x_of(to_s), area_.high.y}, packed(colour));
  }

  void draw_axes() const {
    float free_y = FLT_MAX;
    for (const auto& [ms, label] : series_.ms.ticks) {
      const float y = std::floor(y_of(ms));
      if (y > free_y) continue;
      free_y = y - scaled(15);
      list_.AddLine({area_.low.x, y}, {area_.high.x, y}, packed(faded(palette::muted, 0.16F)));
      text_at(list_, {area_.low.x - scaled(5), y - scaled(7)}, 1, Label("{} ms", label),
              palette::muted, Font::small);
    }
    for (const auto& [time_s, label] : series_.seconds.ticks) {
      const Label words("{} s", label);
      const float width = text_width(words, Font::small);
      const float x = std::clamp(x_of(time_s) - width / 2, area_.low.x,
                                 std::max(area_.high.x - width, area_.low.x));
      text_at(list_, {std::floor(x), area_.high.y + scaled(3)}, 0, words, palette::muted,
              Font::small);
    }
  }

  /// From the fastest to the slowest of the frames that share a point.
  void draw_spread() const {
    for (std::size_t i = 0; i < series_.most.size(); ++i) {
      const ImVec2 top = place_of(series_.most[i]);
      const float right = x_of(series_.most[std::min(i + 1, series_.most.size() - 1)].x);
      list_.AddRectFilled(
          {std::floor(top.x), top.y},
          {std::max(std::floor(right), std::floor(top.x) + 1), y_of(series_.least[i].y)},
          packed(faded(frame_line_colour, 0.35F)));
    }
  }

  void draw_curve(const Curve& curve, Colour colour) const {
    // Segment by segment, since ImGui's joins overshoot at a spike.
    for (std::size_t i = 1; i < curve.size(); ++i)
      list_.AddLine(place_of(curve[i - 1]), place_of(curve[i]), packed(colour), scaled(1));
    if (curve.size() == 1) list_.AddCircleFilled(place_of(curve[0]), scaled(2), packed(colour));
  }

  void draw_changes() const {
    float free_x = -FLT_MAX;
    for (std::size_t i = 0; i < run_.stretches.size(); ++i) {
      const Stretch& stretch = run_.stretches[i];
      const float x = std::floor(x_of(stretch.first.time_s));
      if (i > 0) {
        fill_between(stretch.first.time_s, stretch.settled_s, faded(change_mark_colour, 0.2F));
        list_.AddLine({x, area_.low.y}, {x, area_.high.y}, packed(change_mark_colour), scaled(1));
      }
      if (x < free_x) continue;
      const float next_x =
          i + 1 < run_.stretches.size() ? x_of(run_.stretches[i + 1].first.time_s) : area_.high.x;
      const float room = next_x - x - scaled(8);
      const Label words =
          room < scaled(60) ? Label("{}", i + 1)
                            : shortened(Label("{}  {}", i + 1, stretch.change), room, Font::small);
      text_at(list_, {x, area_.low.y - scaled(16)}, 0, words, change_mark_colour, Font::small);
      free_x = x + text_width(words, Font::small) + scaled(4);
    }
  }

  const RunCard& run_;
  const FrameSeries& series_;
  Area area_;
  ImDrawList& list_;
};

void draw_timings_key(const RunCard& run) {
  const auto entry = [](std::string_view words, Colour colour) {
    const float room = ImGui::GetContentRegionAvail().x -
                       (ImGui::GetItemRectMax().x - ImGui::GetCursorScreenPos().x);
    if (scaled(16) + text_width(words, Font::small) <= room) ImGui::SameLine(0, scaled(16));
    text(words, colour, Font::small);
  };
  text(run.series.ms.logarithmic ? "Lower is better (log scale)" : "Lower is better",
       palette::muted, Font::small);
  entry("— whole frame", frame_line_colour);
  if (!run.series.work.empty())
    entry("— its work, without presenting or waiting", work_line_colour);
  if (run.slowest.front().cause != "none") entry("• slowest frames", palette::alarm);
  if (!run.stretches.empty()) entry("| pool setting changed", change_mark_colour);
}

}  // namespace

void draw_timings_graph(const RunCard& run, float height) {
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, height - scaled(20)});
  const Area whole = Area::of_last_item();
  float labels_width = 0;
  for (const Axis::Tick& tick : run.series.ms.ticks)
    labels_width = std::max(labels_width, text_width(Label("{} ms", tick.label), Font::small));
  const TimingsPlot plot(run, {{whole.low.x + labels_width + scaled(6),
                                whole.low.y + scaled(run.stretches.empty() ? 8 : 17)},
                               {whole.high.x, whole.high.y - scaled(17)}});
  plot.draw();
  if (ImGui::IsItemHovered()) tooltip(plot.explain(ImGui::GetMousePos()));
  draw_timings_key(run);
}

}  // namespace salvo
