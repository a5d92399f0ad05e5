#pragma once

#include <SDL.h>

#include <bitset>
#include <cstdint>
#include <optional>

#include "game/app/drive_keys.hpp"
#include "game/app/gamepad.hpp"
#include "game/app/keyboard_aim.hpp"
#include "game/app/pointer_aim.hpp"
#include "game/app/touch_gestures.hpp"
#include "game/render/camera.hpp"
#include "game/ui/imgui_bridge.hpp"
#include "game/ui/requests.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// Turns the mouse, the keyboard, fingers and gamepads into requests and camera moves.
///
/// It works from events rather than polled state, so a click shorter than a frame still counts, and
/// each press is judged by where the pointer was at that moment.
class Controls {
 public:
  /// Keeps references to all three.
  Controls(ImGuiBridge& ui, Camera& camera, Requests& requests)
      : ui_(ui), camera_(camera), requests_(requests) {}

  void handle(const SDL_Event& event, const Cannon& cannon);
  /// The one that was used last, if any has been.
  [[nodiscard]] std::optional<Device> device() const { return device_; }
  [[nodiscard]] bool has_finger_down() const { return touch_.is_pointing(); }
  /// Whether the left button works a tool, and so gives Pointer requests and not trigger pulls.
  void set_pointing(bool pointing) { pointing_ = pointing; }
  /// Call once a frame: keys are held, and what is under a still pointer changes as the player
  /// moves the camera.
  void update(const Simulation& simulation, float elapsed_s);

 private:
  /// Each holds the trigger by itself, so that letting go of one leaves the others firing.
  enum class Holder : std::uint8_t { pointer, f_key, enter_key };

  void press(const SDL_MouseButtonEvent& button, const Cannon& cannon);
  void release(const SDL_MouseButtonEvent& button);
  void handle_finger(const SDL_TouchFingerEvent& finger, const Cannon& cannon);
  void note_device(const SDL_Event& event);
  void let_go_of_everything();
  void handle_key(const SDL_KeyboardEvent& key);
  void point(Pointer::Phase phase);
  void fire_at_pointer(const Cannon& cannon);
  [[nodiscard]] bool holds_trigger(Holder holder) const {
    return trigger_holders_[static_cast<std::size_t>(holder)];
  }
  void pull_trigger(Holder holder);
  void release_trigger(Holder holder);

  ImGuiBridge& ui_;
  Camera& camera_;
  Requests& requests_;

  PointerAim aim_;  ///< By the pointer's last position that was not on the overlay.
  KeyboardAim keyboard_;
  DriveKeys drive_keys_;
  TouchGestures touch_;
  Gamepad gamepad_{ui_, requests_};
  std::optional<Device> device_;
  b2Vec2 pointer_{0, 0};
  std::bitset<3> trigger_holders_;
  bool clicked_on_panel_ = false;  ///< The first click of the latest run of them.
  bool panning_ = false;
  bool pointing_ = false;
  bool dragging_ = false;
};

}  // namespace salvo
