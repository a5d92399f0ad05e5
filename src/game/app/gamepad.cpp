#include "game/app/gamepad.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace salvo {
namespace {

/// No stick comes quite back to the middle.
constexpr float dead_zone = 0.22F;
constexpr float pressed_tilt = 0.55F;
constexpr float full_notches_per_second = 45;
constexpr float notches_per_tap = 0.25F;

/// Squared, so that the first half of the travel is fine.
float response(float tilt) {
  const float share = std::max(std::abs(tilt) - dead_zone, 0.0F) / (1 - dead_zone);
  return std::copysign(share * share, tilt);
}

int direction_of_tilt(float tilt) {
  return (tilt > pressed_tilt ? 1 : 0) - (tilt < -pressed_tilt ? 1 : 0);
}

std::optional<SDL_GameControllerButton> as_button(b2Vec2 stick) {
  if (stick.Length() < pressed_tilt) return std::nullopt;
  if (std::abs(stick.x) > std::abs(stick.y))
    return stick.x < 0 ? SDL_CONTROLLER_BUTTON_DPAD_LEFT : SDL_CONTROLLER_BUTTON_DPAD_RIGHT;
  return stick.y < 0 ? SDL_CONTROLLER_BUTTON_DPAD_UP : SDL_CONTROLLER_BUTTON_DPAD_DOWN;
}

/// The next that has a round left.
SelectWeapon weapon_beside(const Cannon& cannon, bool is_next) {
  const std::size_t count = cannon.weapons().size();
  std::size_t index = cannon.selected();
  do {
    index = (index + (is_next ? 1 : count - 1)) % count;
  } while (index != cannon.selected() && cannon.rounds_left(index) == 0U);
  return {static_cast<std::uint8_t>(index)};
}

}  // namespace

bool Gamepad::handle(const SDL_Event& event, const Cannon& cannon) {
  switch (event.type) {
    case SDL_CONTROLLERDEVICEADDED:
      SDL_GameControllerOpen(event.cdevice.which);  // SDL_Quit() closes any that are left.
      return false;
    case SDL_CONTROLLERDEVICEREMOVED:
      SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event.cdevice.which));
      release_all();
      return false;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
      press(static_cast<SDL_GameControllerButton>(event.cbutton.button),
            event.type == SDL_CONTROLLERBUTTONDOWN, cannon);
      return true;
    case SDL_CONTROLLERAXISMOTION: return tilt(event.caxis);
    default: return false;
  }
}

void Gamepad::press(SDL_GameControllerButton button, bool is_down, const Cannon& cannon) {
  const bool in_dialog = panels_.has_dialog();
  // A release goes to both, since a dialog may have opened or closed since the press.
  if (in_dialog || !is_down) pass_to_panels(button, is_down);
  if (button == SDL_CONTROLLER_BUTTON_X) requests_.emplace_back(HoldRewind{is_down});
  if (button == SDL_CONTROLLER_BUTTON_A) set_trigger(is_down && !in_dialog);
  if (!is_down) return;
  if (button == SDL_CONTROLLER_BUTTON_START) requests_.emplace_back(AppAction::toggle_menu);
  if (button == SDL_CONTROLLER_BUTTON_B) requests_.emplace_back(Navigation::back);
  if (in_dialog) return;
  switch (button) {
    case SDL_CONTROLLER_BUTTON_Y: requests_.emplace_back(WorldAction::restart); break;
    case SDL_CONTROLLER_BUTTON_BACK: requests_.emplace_back(WorldAction::toggle_overlay); break;
    case SDL_CONTROLLER_BUTTON_LEFTSHOULDER:
    case SDL_CONTROLLER_BUTTON_RIGHTSHOULDER:
      requests_.emplace_back(
          Command(weapon_beside(cannon, button == SDL_CONTROLLER_BUTTON_RIGHTSHOULDER)));
      break;
    case SDL_CONTROLLER_BUTTON_DPAD_LEFT: tapped_.x -= notches_per_tap; break;
    case SDL_CONTROLLER_BUTTON_DPAD_RIGHT: tapped_.x += notches_per_tap; break;
    case SDL_CONTROLLER_BUTTON_DPAD_UP: tapped_.y += notches_per_tap; break;
    case SDL_CONTROLLER_BUTTON_DPAD_DOWN: tapped_.y -= notches_per_tap; break;
    default: break;
  }
}

bool Gamepad::tilt(const SDL_ControllerAxisEvent& axis) {
  if (axis.axis >= axes_.size()) return false;
  const float now = static_cast<float>(axis.value) / SDL_JOYSTICK_AXIS_MAX;
  const float before = std::exchange(axes_.at(axis.axis), now);
  const int direction = direction_of_tilt(now);
  if (direction != direction_of_tilt(before)) {
    if (axis.axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT)
      set_trigger(direction > 0 && !panels_.has_dialog());
    if (axis.axis == SDL_CONTROLLER_AXIS_RIGHTX)
      requests_.emplace_back(Command(Drive{KeyPair::a_d, direction}));
  }
  const auto wanted =
      panels_.has_dialog()
          ? as_button({axes_[SDL_CONTROLLER_AXIS_LEFTX], axes_[SDL_CONTROLLER_AXIS_LEFTY]})
          : std::nullopt;
  if (const auto held = std::exchange(stick_as_button_, wanted); held != wanted) {
    if (held) pass_to_panels(*held, false);
    if (wanted) pass_to_panels(*wanted, true);
  }
  return std::abs(now) > 1.5F * dead_zone;
}

void Gamepad::pass_to_panels(SDL_GameControllerButton button, bool is_down) {
  SDL_Event event{};
  event.type = is_down ? SDL_CONTROLLERBUTTONDOWN : SDL_CONTROLLERBUTTONUP;
  event.cbutton.button = static_cast<Uint8>(button);
  panels_.handle(event);
}

void Gamepad::set_trigger(bool is_down) {
  if (std::exchange(is_firing_, is_down) != is_down)
    requests_.emplace_back(Command(Trigger{is_down}));
}

b2Vec2 Gamepad::update(const Simulation& simulation, float elapsed_s) {
  const int driven = direction_of_tilt(axes_[SDL_CONTROLLER_AXIS_RIGHTX]);
  // A new turn, or a restart, has missed it.
  if (driven != 0 && simulation.switches().held(KeyPair::a_d) == 0)
    requests_.emplace_back(Command(Drive{KeyPair::a_d, driven}));
  if (panels_.has_dialog()) return {0, 0};
  const b2Vec2 stick(response(axes_[SDL_CONTROLLER_AXIS_LEFTX]),
                     -response(axes_[SDL_CONTROLLER_AXIS_LEFTY]));
  return std::exchange(tapped_, b2Vec2(0, 0)) +
         full_notches_per_second * std::min(elapsed_s, 0.1F) * stick;
}

void Gamepad::release_all() {
  set_trigger(false);
  if (direction_of_tilt(axes_[SDL_CONTROLLER_AXIS_RIGHTX]) != 0)
    requests_.emplace_back(Command(Drive{KeyPair::a_d, 0}));
  axes_ = {};
}

}  // namespace salvo
