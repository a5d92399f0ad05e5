#pragma once

#include <box2d/b2_math.h>

#include <memory>

#include "game/render/sdl_handles.hpp"
#include "game/ui/imgui_input.hpp"
#include "game/ui/panel_finger.hpp"
#include "game/ui/targets.hpp"

namespace salvo {

/// Owns the Dear ImGui context and draws it with an SDL_Renderer. Debian ships ImGui's own renderer
/// back end only as documentation, which slim installations leave out.
class ImGuiBridge {
 public:
  explicit ImGuiBridge(SDL_Renderer& renderer);

  void handle(const SDL_Event& event) { input_.queue(event); }
  /// True if it is the finger that works the panels, which is one that came down on them.
  bool take_finger(const SDL_TouchFingerEvent& event, bool was_cancelled) {
    return finger_.take(event, was_cancelled, *this, input_);
  }
  [[nodiscard]] bool has_waiting_input() const { return input_.has_waiting(); }
  void note_new_screen() { input_.note_new_screen(); }
  /// In the next frame the field that is being typed in is left, as by Enter.
  void leave_field() { leaves_field_ = true; }
  /// `size` is in window units. Fonts are made again whenever either scale changes.
  void begin_frame(b2Vec2 size, float pixel_ratio, const Fit& fit, Device device, float elapsed_s);
  void end_frame();
  /// Draws the frame that has just ended.
  void paint();

  /// Whether a press here would be the overlay's, by the layout last drawn. ImGui's own
  /// WantCaptureMouse is a frame late, so a quick move and press would also fire a shot.
  [[nodiscard]] bool covers(b2Vec2 point) const;
  [[nodiscard]] bool is_typing() const;
  [[nodiscard]] bool has_dialog() const { return surface_.has_dialog; }

 private:
  void draw(const ImDrawList& list);

  SDL_Renderer& renderer_;
  std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
  Surface surface_;
  ImGuiInput input_;
  PanelFinger finger_;
  SdlOwned<SDL_Texture> font_texture_;
  float pixel_ratio_ = 0;
  float font_ratio_ = 0;
  bool leaves_field_ = false;
};

}  // namespace salvo
