#include "game/app/controls.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "game/app/shortcuts.hpp"
#include "game/ui/shortcut_key.hpp"
#include "platform/page.hpp"

namespace salvo {
namespace {

constexpr float zoom_per_notch = 1.15F;
constexpr std::array<SDL_Scancode, max_weapons> weapon_keys{
    SDL_SCANCODE_1, SDL_SCANCODE_2, SDL_SCANCODE_3,     SDL_SCANCODE_4,
    SDL_SCANCODE_5, SDL_SCANCODE_6, SDL_SCANCODE_7,     SDL_SCANCODE_8,
    SDL_SCANCODE_9, SDL_SCANCODE_0, SDL_SCANCODE_MINUS, SDL_SCANCODE_EQUALS};

b2Vec2 at(int x, int y) {
  return {static_cast<float>(x), static_cast<float>(y)};
}

}  // namespace

void Controls::handle(const SDL_Event& event, const Cannon& cannon) {
  if (gamepad_.handle(event, cannon)) device_ = Device::gamepad;
  note_device(event);
  switch (event.type) {
    case SDL_QUIT: requests_.emplace_back(AppAction::quit); break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      if (event.type == SDL_KEYUP || !ui_.is_typing() || works_while_typing(event.key))
        handle_key(event.key);
      break;
    case SDL_MOUSEMOTION: {
      const b2Vec2 before = std::exchange(pointer_, at(event.motion.x, event.motion.y));
      if (panning_) camera_.pan(pointer_ - before);
      point(Pointer::Phase::move);
      if (holds_trigger(Holder::pointer) || (event.motion.state == 0 && !ui_.covers(pointer_)))
        aim_.point_at(pointer_);
      break;
    }
    case SDL_MOUSEBUTTONDOWN: press(event.button, cannon); break;
    case SDL_MOUSEBUTTONUP: release(event.button); break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP: handle_finger(event.tfinger, cannon); break;
    case SDL_MOUSEWHEEL:
      if (!ui_.covers(pointer_))
        camera_.zoom(std::pow(zoom_per_notch, event.wheel.preciseY), pointer_);
      break;
    case SDL_WINDOWEVENT:
      // The release will go to another window, or nowhere.
      if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST ||
          event.window.event == SDL_WINDOWEVENT_MINIMIZED)
        let_go_of_everything();
      break;
    default: break;
  }
}

void Controls::update(const Simulation& simulation, float elapsed_s) {
  const Cannon& cannon = simulation.cannon();

  std::optional<b2Vec2> target =
      keyboard_.steer(cannon, gamepad_.update(simulation, elapsed_s), elapsed_s);
  if (target) {
    aim_.let_go();  // Until the mouse moves again.
  } else {
    target = aim_.target(cannon, camera_);
  }
  if (target && *target != cannon.target()) requests_.emplace_back(Command(Aim{*target}));
  drive_keys_.remind(simulation.switches(), requests_);
}

void Controls::note_device(const SDL_Event& event) {
  // A finger counts as it lifts, so that the panels are not laid out anew under it.
  if (event.type == SDL_FINGERUP) device_ = Device::touch;
  const bool is_gamepads =
      device_ == Device::gamepad && (event.type == SDL_MOUSEMOTION || event.type == SDL_KEYDOWN);
  if (is_gamepads || event.type == SDL_MOUSEBUTTONUP) device_ = Device::mouse;
}

void Controls::handle_finger(const SDL_TouchFingerEvent& finger, const Cannon& cannon) {
  // SDL reports a touch that the system has taken away as a lift.
  const bool was_cancelled = finger.type == SDL_FINGERUP && platform::page != nullptr &&
                             platform::page->touch_was_cancelled();
  if (ui_.take_finger(finger, was_cancelled)) return;
  const b2Vec2 place(finger.x * camera_.size().x, finger.y * camera_.size().y);
  const TouchGestures::Meaning meaning = touch_.take(finger, place, camera_);
  using Meaning = TouchGestures::Meaning;
  if (meaning == Meaning::nothing) return;
  if (meaning != Meaning::pinch) pointer_ = place;
  if (meaning == Meaning::press) dragging_ = pointing_;
  const bool goes_on = meaning == Meaning::press || meaning == Meaning::move;
  if (meaning == Meaning::lift && !pointing_ && !was_cancelled && !ui_.covers(place)) {
    fire_at_pointer(cannon);
    release_trigger(Holder::pointer);
  }
  const Pointer::Phase later = goes_on ? Pointer::Phase::move : Pointer::Phase::release;
  point(meaning == Meaning::press ? Pointer::Phase::press : later);
  goes_on ? aim_.point_at(place) : aim_.let_go();
}

void Controls::let_go_of_everything() {
  for (const Holder holder : {Holder::pointer, Holder::f_key, Holder::enter_key})
    release_trigger(holder);
  point(Pointer::Phase::release);
  requests_.emplace_back(HoldRewind{false});
  keyboard_.release_all();
  drive_keys_.release_all(requests_);
  gamepad_.release_all();
  touch_ = {};
  panning_ = false;
}

void Controls::handle_key(const SDL_KeyboardEvent& key) {
  keyboard_.handle(key);
  drive_keys_.handle(key, requests_);

  const SDL_Keycode symbol = shortcut_key(key.keysym);
  if (symbol == SDLK_BACKSPACE && key.repeat == 0)
    requests_.emplace_back(HoldRewind{key.type == SDL_KEYDOWN});
  const bool fires = symbol == SDLK_RETURN || symbol == SDLK_KP_ENTER || symbol == SDLK_f;
  const Holder holder = symbol == SDLK_f ? Holder::f_key : Holder::enter_key;
  if (key.type == SDL_KEYUP) {
    if (fires) release_trigger(holder);
    return;
  }
  // Before the action: the Enter that opens a level must not also fire in it.
  if (fires && key.repeat == 0 && (key.keysym.mod & (KMOD_ALT | KMOD_CTRL)) == 0)
    pull_trigger(holder);

  // By place, since on some layouts the digits need Shift.
  if (const auto place = std::ranges::find(weapon_keys, key.keysym.scancode) - weapon_keys.begin();
      place < std::ssize(weapon_keys))
    requests_.emplace_back(Command(SelectWeapon{static_cast<std::uint8_t>(place)}));
  if (const auto action = shortcut_for(key)) requests_.emplace_back(*action);
}

void Controls::press(const SDL_MouseButtonEvent& button, const Cannon& cannon) {
  pointer_ = at(button.x, button.y);
  const bool is_on_panel = ui_.covers(pointer_);
  if (!repeats_a_click(button)) clicked_on_panel_ = is_on_panel;
  // The first click may have closed the panel that both were meant for.
  if (is_on_panel || clicked_on_panel_) return;

  aim_.point_at(pointer_);
  if (button.button != SDL_BUTTON_LEFT) {
    panning_ = true;
    return;
  }
  dragging_ = pointing_;
  point(Pointer::Phase::press);
  if (!pointing_) fire_at_pointer(cannon);
}

void Controls::release(const SDL_MouseButtonEvent& button) {
  if (button.button != SDL_BUTTON_LEFT) {
    panning_ = false;
    return;
  }
  point(Pointer::Phase::release);
  release_trigger(Holder::pointer);
}

void Controls::fire_at_pointer(const Cannon& cannon) {
  aim_.point_at(pointer_);
  requests_.emplace_back(Command(Aim{*aim_.target(cannon, camera_)}));
  pull_trigger(Holder::pointer);
}

void Controls::point(Pointer::Phase phase) {
  if (!dragging_) return;
  dragging_ = phase != Pointer::Phase::release;
  requests_.emplace_back(Pointer{.phase = phase,
                                 .point = camera_.to_world(pointer_),
                                 .shift = (SDL_GetModState() & KMOD_SHIFT) != 0});
}

void Controls::pull_trigger(Holder holder) {
  // Each press is a round, even while another holds the trigger.
  if (trigger_holders_.any()) requests_.emplace_back(Command(Trigger{false}));
  trigger_holders_.set(static_cast<std::size_t>(holder));
  requests_.emplace_back(Command(Trigger{true}));
}

void Controls::release_trigger(Holder holder) {
  if (!holds_trigger(holder)) return;
  trigger_holders_.reset(static_cast<std::size_t>(holder));
  if (trigger_holders_.none()) requests_.emplace_back(Command(Trigger{false}));
}

}  // namespace salvo
