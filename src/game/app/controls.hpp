#pragma once

#include <SDL_events.h>

#include <optional>

#include "game/app/drive_keys.hpp"
#include "game/app/keyboard_aim.hpp"
#include "game/app/touch_gestures.hpp"
#include "game/render/camera.hpp"
#include "game/ui/imgui_bridge.hpp"
#include "game/ui/requests.hpp"
#include "world/sim/cannon.hpp"

namespace salvo {

/// Turns the mouse, the keyboard and fingers into requests and camera moves.
///
/// It works from events rather than polled state, so a click shorter than a frame still counts, and
/// each press is judged by where the pointer was at that moment.
class Controls {
 public:
  void handle(const SDL_Event& event, const ImGuiBridge& ui, Camera& camera, Requests& requests);
  /// Whether the left button works a tool, and so gives Pointer requests and not trigger pulls.
  void set_pointing(bool pointing) { pointing_ = pointing; }
  /// Call once a frame: keys are held, and what is under a still pointer changes as the camera
  /// moves.
  void update_aim(const Cannon& cannon, const Camera& camera, float elapsed_s, Requests& requests);

 private:
  void press(const SDL_MouseButtonEvent& button, const Camera& camera, Requests& requests);
  void handle_key(const SDL_KeyboardEvent& key, Requests& requests);
  void point(Pointer::Phase phase, const Camera& camera, Requests& requests);
  void fire_at_pointer(const Camera& camera, Requests& requests);
  void pull_trigger(Requests& requests);
  void release_trigger(Requests& requests);

  std::optional<b2Vec2> aim_point_;  ///< The pointer's last position that was not on the overlay.
  KeyboardAim keyboard_;
  DriveKeys drive_keys_;
  TouchGestures touch_;
  b2Vec2 pointer_{0, 0};
  bool firing_ = false;
  bool panning_ = false;
  bool pointing_ = false;
  bool dragging_ = false;
};

}  // namespace salvo
