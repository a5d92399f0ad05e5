#pragma once

#include <SDL_events.h>
#include <imgui.h>

#include <optional>

#include "game/ui/imgui_input.hpp"

namespace salvo {

class ImGuiBridge;

/// Dear ImGui knows only a mouse. This gives it the finger that came down on a panel as one, turns
/// a swipe into scrolling, and asks a page for text when a field is tapped.
class PanelFinger {
 public:
  /// False if it is another finger.
  bool take(const SDL_TouchFingerEvent& event, bool was_cancelled, const ImGuiBridge& panels,
            ImGuiInput& input);
  /// At the start of each frame.
  void scroll(float elapsed_s);
  /// At the end of each frame. False if the player turned the keyboard down.
  bool offer_keyboard(ImGuiInput& input);

 private:
  std::optional<SDL_FingerID> id_;
  ImVec2 start_;
  float last_y_ = 0;
  bool is_swiping_ = false;
  bool has_tapped_ = false;  ///< And ImGui has yet to be told that the finger has gone.
  float to_scroll_ = 0;
  float speed_ = 0;  ///< Of the scrolling, which runs on after a swipe. In window units a second.
};

}  // namespace salvo
