#include "game/ui/graphs.hpp"

#include <algorithm>
#include <cmath>
#include <salvo/timing/statistics.hpp>

#include "game/ui/imgui_versions.hpp"
#include "game/ui/widgets.hpp"

namespace salvo {
namespace {

struct GraphLayer {
  const char* name;
  double FrameRow::*field;
  Colour colour;
};

void caption(std::string_view left, std::string_view right) {
  text(left, palette::muted, Font::small);
  ImGui::SameLine(imgui::content_right() - text_width(right, Font::small));
  text(right, palette::muted, Font::small);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - scaled(3));
}

Area plot_area(float height, std::string_view explanation) {
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, scaled(height)});
  const Area area = Area::of_last_item();
  tooltip(explanation);
  ImGui::GetWindowDrawList()->AddRectFilled(area.low, area.high, packed(palette::well));
  return area;
}

/// A column for every `stride` frames, newest on the right, with `top` at full height.
void stack_columns(const Area& area, const FrameHistory& history,
                   std::span<const GraphLayer> layers, std::size_t columns, std::size_t stride,
                   double top) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float width = area.width() / static_cast<float>(columns);
  // Columns keep their frames as they scroll, or thin peaks would flicker.
  const std::size_t phase =
      history.size() == 0 ? 0 : static_cast<std::size_t>(history.ago(0).frame) % stride;
  for (std::size_t column = 0; column < columns && phase + column * stride < history.size();
       ++column) {
    const FrameRow& row = history.ago(phase + column * stride);
    const float right = area.high.x - width * static_cast<float>(column);
    float floor_y = area.high.y;
    for (const GraphLayer& layer : layers) {
      const float y = std::max(floor_y - area.height() * static_cast<float>(row.*layer.field / top),
                               area.low.y);
      if (floor_y - y > 0.2F)
        list.AddRectFilled({right - width, y}, {right, floor_y}, packed(layer.colour));
      floor_y = y;
    }
  }
}

void legend(std::span<const GraphLayer> layers) {
  for (const GraphLayer& layer : layers) {
    if (&layer != layers.data()) ImGui::SameLine(0, scaled(5));
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddRectFilled(
        {at.x, at.y + scaled(4)}, {at.x + scaled(7), at.y + scaled(11)}, packed(layer.colour));
    ImGui::SetCursorScreenPos({at.x + scaled(10), at.y});
    text(layer.name, palette::muted, Font::small);
  }
}

}  // namespace

void occupancy_graph(const FrameHistory& history) {
  double most = 1;
  for (std::size_t i = 0; i < history.size(); ++i)
    most = std::max(most, history.ago(i).active + history.ago(i).reserved);
  caption("Bodies over time",
          Label("up to {}", fmt::group_digits(static_cast<std::uint64_t>(most))));
  const Area area =
      plot_area(40, "Active bodies, with reserved ones stacked above, over the last 600 frames.");
  constexpr std::array layers{
      GraphLayer{"active", &FrameRow::active, palette::active},
      GraphLayer{"reserved", &FrameRow::reserved, blend(palette::reserved, palette::well, 0.35F)}};
  constexpr std::size_t stride = 4;
  stack_columns(area, history, layers, FrameHistory::capacity / stride, stride, 1.08 * most);
}

void frame_graph(const FrameHistory& history) {
  constexpr double budget_ms = 1000.0 / 60;
  constexpr std::size_t columns = 135;
  std::array<double, FrameHistory::capacity> frame_ms{};
  for (std::size_t i = 0; i < history.size(); ++i) frame_ms.at(i) = history.ago(i).frame_ms;
  const double top = std::clamp(*std::max_element(frame_ms.begin(), frame_ms.begin() + columns),
                                1.25 * budget_ms, 12 * budget_ms);
  const FrameStatistics statistics = frame_statistics(std::span(frame_ms).first(history.size()));

  caption("Frame time", Label("{:.0f} FPS", statistics.fps_mean));
  const Area area = plot_area(52,
                              "The last 135 frames by phase. The line is 16.7 ms. Present is the "
                              "driver's time, and includes any wait for vsync.");
  constexpr std::array layers{GraphLayer{"sim", &FrameRow::sim_ms, palette::active},
                              GraphLayer{"history", &FrameRow::history_ms, palette::past},
                              GraphLayer{"draw", &FrameRow::render_ms, palette::reserved},
                              GraphLayer{"UI", &FrameRow::ui_ms, palette::text},
                              GraphLayer{"present", &FrameRow::present_ms, rgb(0x8A6FC9)},
                              GraphLayer{"wait", &FrameRow::wait_ms, rgb(0x363C68)}};
  stack_columns(area, history, layers, columns, 1, top);
  const float line_y =
      std::round(area.high.y - area.height() * static_cast<float>(budget_ms / top));
  ImGui::GetWindowDrawList()->AddRectFilled({area.low.x, line_y}, {area.high.x, line_y + 1},
                                            packed(faded(palette::text, 0.4F)));
  legend(layers);

  text(Label("Median {:.1f} ms   p99 {:.1f} ms   1% low {:.0f} FPS", statistics.frame_ms.p50,
             statistics.frame_ms.p99, statistics.low_1pct_fps),
       palette::text, Font::small);
  tooltip(
      "Over the last 600 frames. 99 frames in 100 were no slower than p99; the 1% low is 1000 over "
      "the mean "
      "time of the slowest 1% of frames.");
}

}  // namespace salvo
