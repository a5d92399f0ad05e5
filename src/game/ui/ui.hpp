#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include "game/render/stills.hpp"
#include "game/ui/buttons.hpp"
#include "game/ui/dock.hpp"
#include "game/ui/number_fields.hpp"
#include "game/ui/requests.hpp"
#include "game/ui/widgets.hpp"

namespace salvo {

/// Where some widgets were last drawn, for the lesson to point at and for tests to click on.
struct WidgetAreas {
  Area pool_slider;
  Area pool_field;
  std::array<Area, names<Overflow>.size()> overflow_buttons{};
  std::array<Area, names<Strategy>.size()> strategy_buttons{};
  std::array<Area, names<Flight>.size()> flight_buttons{};
  Area counts;
  Area details_button;
  Area lesson_button;  ///< The one that starts the lesson or goes on with it.
  Area leave_lesson_button;
  Area record_button;
  Area apply_size_button;
  Area rewind_button;
  Area timeline_track;
  Area compare_button;
  Area copy_link_button;
  Area rematch_button;
  std::array<Area, tool_count> tool_buttons{};
  std::map<std::string, Area, std::less<>> inspector_fields;  ///< By label.

  [[nodiscard]] const Area& button_for(Tool tool) const {
    return tool_buttons.at(static_cast<std::size_t>(tool));
  }
};

/// How far things that come and go have faded in, from 0 to 1.
struct Fades {
  std::array<float, 8> hints{};  ///< By Control.
  float weapon = 0;              ///< Above 1 while the line on a newly chosen weapon stays.
  std::size_t weapon_shown = SIZE_MAX;
};

/// All that drawing may write to, besides Dear ImGui.
struct Ui {
  explicit Ui(SDL_Renderer& renderer) : stills(renderer) {}

  Stills stills;
  Requests requests;  ///< Carried out before the next frame's input.
  NumberFields numbers;
  WidgetAreas areas;
  bool drags_stretch_end = false;  ///< On the timeline, and not the playhead.
  Dock dock;
  bool shows_world = false;  ///< Whether the dock's room is the camera's, in this frame.
  Fades fades;
};

}  // namespace salvo
