#pragma once

#include <cstdint>

#include "game/ui/widgets.hpp"

namespace salvo {

/// Shares the window out. Each panel takes a strip along one edge of what is left, and the camera
/// fits the world into the rest, so no panel covers another or the action.
class Dock {
 public:
  enum class Side : std::uint8_t { left, right };

  /// With the whole of the present window.
  void clear();

  [[nodiscard]] const Area& room() const { return room_; }

  Area take_top(float height);
  Area take_bottom(float height);

  /// A panel of `width`, at UI scale 1, that scrolls if it has to. It is a column at that side, or
  /// in an upright window a sheet at the bottom, which takes up to `share` of the room.
  void begin_side(const char* id, float width, Side side, float share = 0.5F);
  /// One of up to `width` at the top, and one of the whole width at the bottom.
  void begin_banner(const char* id, float width);
  void begin_foot(const char* id);
  /// Ends any of those.
  void end();

 private:
  enum class Edge : std::uint8_t { left, right, top, bottom };

  void begin(const char* id, Edge edge, ImVec2 most);

  Area room_;
  Edge edge_ = Edge::top;  ///< Of the panel that has been begun.
};

/// Whether the window is as a phone is when it is held upright.
bool is_upright();
/// Between panels, and round them.
float dock_gap();
/// Of a bar that has one row of targets.
float bar_height();
/// A panel that fills `area` exactly, with that row in its middle. Pair it with ImGui::End().
void begin_bar(const char* id, const Area& area, ImGuiWindowFlags flags = 0);

}  // namespace salvo
