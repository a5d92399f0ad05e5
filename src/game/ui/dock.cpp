#include "game/ui/dock.hpp"

#include <algorithm>
#include <cmath>

#include "game/ui/targets.hpp"

namespace salvo {

void Dock::clear() {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  room_ = {{dock_gap(), dock_gap()}, {size.x - dock_gap(), size.y - dock_gap()}};
}

Area Dock::take_top(float height) {
  const Area strip{room_.low, {room_.high.x, room_.low.y + height}};
  room_.low.y = std::min(strip.high.y + dock_gap(), room_.high.y);
  return strip;
}

Area Dock::take_bottom(float height) {
  const Area strip{{room_.low.x, room_.high.y - height}, room_.high};
  room_.high.y = std::max(strip.low.y - dock_gap(), room_.low.y);
  return strip;
}

void Dock::begin_side(const char* id, float width, Side side, float share) {
  if (is_upright()) {
    begin(id, Edge::bottom, {room_.width(), std::floor(share * room_.height())});
  } else {
    begin(id, side == Side::left ? Edge::left : Edge::right,
          {std::min(scaled(width), room_.width()), room_.height()});
  }
}

void Dock::begin_banner(const char* id, float width) {
  begin(id, Edge::top,
        {std::min(scaled(width), room_.width()), std::floor(0.66F * room_.height())});
}

void Dock::begin_foot(const char* id) {
  begin(id, Edge::bottom, {room_.width(), room_.height()});
}

void Dock::begin(const char* id, Edge edge, ImVec2 most) {
  edge_ = edge;
  const float width = std::max(most.x, 1.0F);
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(most.y, 1.0F)});
  const bool is_right = edge == Edge::right;
  const bool is_low = edge == Edge::bottom;
  begin_panel(id,
              {is_right ? room_.high.x - width : room_.low.x, is_low ? room_.high.y : room_.low.y},
              {0, is_low ? 1.0F : 0.0F});
}

void Dock::end() {
  const ImVec2 size = ImGui::GetWindowSize();
  ImGui::End();
  switch (edge_) {
    case Edge::left: room_.low.x = std::min(room_.low.x + size.x + dock_gap(), room_.high.x); break;
    case Edge::right:
      room_.high.x = std::max(room_.high.x - size.x - dock_gap(), room_.low.x);
      break;
    case Edge::top: take_top(size.y); break;
    case Edge::bottom: take_bottom(size.y); break;
  }
}

bool is_upright() {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  return size.y > size.x && size.x < scaled(700);
}

float dock_gap() {
  return scaled(is_compact() ? 4 : 8);
}

float bar_height() {
  return scaled(surface().fit.for_fingers ? 49 : 46);
}

void begin_bar(const char* id, const Area& area, ImGuiWindowFlags flags) {
  const ImVec2 size(std::max(area.width(), 1.0F), std::max(area.height(), 1.0F));
  ImGui::SetNextWindowSizeConstraints(size, size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                      {scaled(surface().fit.for_fingers ? 4 : 8),
                       std::floor((bar_height() - ImGui::GetFrameHeight()) / 2)});
  begin_panel(id, area.low, {0, 0},
              flags | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse |
                  ImGuiWindowFlags_NoNav);
  ImGui::PopStyleVar();
}

}  // namespace salvo
