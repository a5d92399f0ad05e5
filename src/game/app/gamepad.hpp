#pragma once

#include <SDL.h>

#include <array>
#include <optional>

#include "game/ui/imgui_bridge.hpp"
#include "game/ui/requests.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// Turns every gamepad into requests, or while a dialog is open into moves among its buttons.
class Gamepad {
 public:
  /// Keeps references to both.
  Gamepad(ImGuiBridge& panels, Requests& requests) : panels_(panels), requests_(requests) {}

  /// True if the event shows that someone is using a gamepad.
  bool handle(const SDL_Event& event, const Cannon& cannon);
  /// Once a frame. Gives the notches of power (x) and of elevation (y) by which to move the aim.
  b2Vec2 update(const Simulation& simulation, float elapsed_s);
  void release_all();

 private:
  void press(SDL_GameControllerButton button, bool is_down, const Cannon& cannon);
  bool tilt(const SDL_ControllerAxisEvent& axis);
  void pass_to_panels(SDL_GameControllerButton button, bool is_down);
  void set_trigger(bool is_down);

  ImGuiBridge& panels_;
  Requests& requests_;
  std::array<float, SDL_CONTROLLER_AXIS_MAX> axes_{};  ///< From -1 to 1, with y down.
  b2Vec2 tapped_{0, 0};                                ///< Notches since the last frame.
  std::optional<SDL_GameControllerButton> stick_as_button_;
  bool is_firing_ = false;
};

}  // namespace salvo
