#pragma once

#include <SDL_events.h>
#include <imgui.h>

#include <array>
#include <vector>

namespace salvo {

/// Whether a press is the second or third of a multiple click. Past that, someone is clicking away
/// on purpose.
inline bool repeats_a_click(const SDL_MouseButtonEvent& button) {
  return button.clicks == 2 || button.clicks == 3;
}

/// Feeds SDL's events to Dear ImGui. Version 1.86 samples its input once a frame, so a quick click
/// or key tap would vanish; events that would hide an earlier one wait here for the next frame.
class ImGuiInput {
 public:
  void queue(const SDL_Event& event);
  /// Call before ImGui::NewFrame.
  void deliver(ImGuiIO& io);
  [[nodiscard]] bool has_waiting() const { return !waiting_.empty(); }
  /// The rest of a double click was not meant for what has just come under the pointer.
  void note_new_screen() { screen_is_new_ = true; }

 private:
  void hold(const SDL_ControllerButtonEvent& button);

  std::array<bool, 5> gamepad_{};  ///< As imgui::set_gamepad() takes it.
  std::vector<SDL_Event> waiting_;
  bool screen_is_new_ = false;  ///< Since the first click of the latest run of them.
};

}  // namespace salvo
