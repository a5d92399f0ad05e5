#include "game/app/controls.hpp"

#include <SDL_keyboard.h>

#include <cmath>

#include "game/ui/shortcut_key.hpp"

namespace salvo {
namespace {

constexpr float zoom_per_notch = 1.15F;

b2Vec2 at(int x, int y) {
  return {static_cast<float>(x), static_cast<float>(y)};
}

/// Browsers keep Ctrl+N, F11 and F12 for themselves.
std::optional<Request> shortcut_with_alt(SDL_Keycode symbol) {
  switch (symbol) {
    case SDLK_n: return FileAction::new_scene;
    case SDLK_RETURN: return AppAction::toggle_fullscreen;
    case SDLK_p: return AppAction::screenshot;
    case SDLK_l: return PageAction::copy_link;
    default: return std::nullopt;
  }
}

std::optional<Request> shortcut_for(const SDL_KeyboardEvent& key) {
  const SDL_Keycode symbol = shortcut_key(key.keysym);
  switch (symbol) {  // These repeat.
    case SDLK_PERIOD: return WorldAction::single_step;
    case SDLK_LEFT: return Navigation::left;
    case SDLK_RIGHT: return Navigation::right;
    case SDLK_UP: return Navigation::up;
    case SDLK_DOWN: return Navigation::down;
    default: break;
  }
  // The right Alt types letters, and Windows reports it with Ctrl.
  if (key.repeat != 0 || (key.keysym.mod & KMOD_RALT) != 0) return std::nullopt;
  if ((key.keysym.mod & KMOD_LALT) != 0) return shortcut_with_alt(symbol);
  if ((key.keysym.mod & KMOD_CTRL) != 0) {
    const bool shift = (key.keysym.mod & KMOD_SHIFT) != 0;
    switch (symbol) {
      case SDLK_q: return AppAction::quit;
      case SDLK_n: return FileAction::new_scene;
      case SDLK_o: return FileAction::open_scene;
      case SDLK_s: return shift ? FileAction::save_scene_as : FileAction::save_scene;
      case SDLK_z: return shift ? EditAction::redo : EditAction::undo;
      case SDLK_y: return EditAction::redo;
      case SDLK_c: return EditAction::copy;
      case SDLK_v: return EditAction::paste;
      case SDLK_m: return EditAction::mirror;
      case SDLK_g: return EditAction::group;
      case SDLK_d: return EditAction::duplicate;
      case SDLK_a: return EditAction::select_all;
      default: return std::nullopt;
    }
  }
  switch (symbol) {
    case SDLK_r: return WorldAction::restart;
    case SDLK_SPACE:
    case SDLK_p: return WorldAction::toggle_pause;
    case SDLK_s: return WorldAction::toggle_slow_motion;
    case SDLK_HOME: return AppAction::reset_view;
    case SDLK_l: return WorldAction::toggle_parking_view;
    case SDLK_TAB: return WorldAction::toggle_overlay;
    case SDLK_RETURN:
    case SDLK_KP_ENTER: return Navigation::confirm;
    case SDLK_ESCAPE: return Navigation::back;
    case SDLK_F1:
    case SDLK_h: return AppAction::toggle_help;
    case SDLK_o: return AppAction::toggle_settings;
    case SDLK_e: return PlayAction::toggle_editing;
    case SDLK_g: return PlayAction::toggle_sandbox;
    case SDLK_BACKSPACE:
    case SDLK_DELETE: return EditAction::erase;
    case SDLK_m: return WorldAction::toggle_mute;
    case SDLK_F11: return AppAction::toggle_fullscreen;
    case SDLK_F12: return AppAction::screenshot;
    case SDLK_w: return ResultAction::watch_again;
    case SDLK_F3: return AppAction::toggle_files;
    case SDLK_b: return WorldAction::toggle_bench;
    case SDLK_F10: return WorldAction::save_replay;
    case SDLK_F9: return AppAction::toggle_recording;
    default: return std::nullopt;
  }
}

/// Shortcuts that mean nothing to a field, and leave it on screen or end the game.
bool works_while_typing(const SDL_KeyboardEvent& key) {
  const auto action = shortcut_for(key);
  return action &&
         (is(*action, AppAction::quit) || is(*action, AppAction::toggle_fullscreen) ||
          is(*action, AppAction::screenshot) || is(*action, AppAction::toggle_recording) ||
          is(*action, WorldAction::save_replay));
}

}  // namespace

void Controls::handle(const SDL_Event& event, const ImGuiBridge& ui, Camera& camera,
                      Requests& requests) {
  switch (event.type) {
    case SDL_QUIT: requests.emplace_back(AppAction::quit); break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      if (event.type == SDL_KEYUP || !ui.is_typing() || works_while_typing(event.key))
        handle_key(event.key, requests);
      break;
    case SDL_MOUSEMOTION: {
      const b2Vec2 before = std::exchange(pointer_, at(event.motion.x, event.motion.y));
      if (panning_) camera.pan(pointer_ - before);
      point(Pointer::Phase::move, camera, requests);
      if (firing_ || touch_.is_aiming() || (event.motion.state == 0 && !ui.covers(pointer_)))
        aim_point_ = pointer_;
      break;
    }
    case SDL_MOUSEBUTTONDOWN:
      pointer_ = at(event.button.x, event.button.y);
      if (!ui.covers(pointer_)) press(event.button, camera, requests);
      break;
    case SDL_MOUSEBUTTONUP:
      if (event.button.button != SDL_BUTTON_LEFT) {
        panning_ = false;
        break;
      }
      point(Pointer::Phase::release, camera, requests);
      if (touch_.lift() && !firing_) fire_at_pointer(camera, requests);
      release_trigger(requests);
      break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
      if (touch_.pinch(event.tfinger, camera)) {
        release_trigger(requests);
        point(Pointer::Phase::release, camera, requests);
      }
      break;
    case SDL_MOUSEWHEEL:
      if (!ui.covers(pointer_))
        camera.zoom(std::pow(zoom_per_notch, event.wheel.preciseY), pointer_);
      break;
    case SDL_WINDOWEVENT:
      // The release will go to another window, or nowhere.
      if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST ||
          event.window.event == SDL_WINDOWEVENT_MINIMIZED) {
        release_trigger(requests);
        point(Pointer::Phase::release, camera, requests);
        keyboard_.release_all();
        drive_keys_.release_all(requests);
        touch_ = {};
        panning_ = false;
      }
      break;
    default: break;
  }
}

void Controls::update_aim(const Cannon& cannon, const Camera& camera, float elapsed_s,
                          Requests& requests) {
  if (touch_.is_held_still(pointer_, elapsed_s) && !firing_) fire_at_pointer(camera, requests);
  std::optional<b2Vec2> target = keyboard_.steer(cannon, elapsed_s);
  if (target) aim_point_.reset();  // Until the mouse moves again.
  if (aim_point_) target = camera.to_world(*aim_point_);
  if (target && *target != cannon.target()) requests.emplace_back(Command(Aim{*target}));
}

void Controls::handle_key(const SDL_KeyboardEvent& key, Requests& requests) {
  keyboard_.handle(key);
  drive_keys_.handle(key, requests);
  const SDL_Keycode symbol = shortcut_key(key.keysym);
  const bool fires = symbol == SDLK_RETURN || symbol == SDLK_KP_ENTER || symbol == SDLK_f;
  if (key.type == SDL_KEYUP) {
    if (fires) release_trigger(requests);
    return;
  }
  // Before the action: the Enter that opens a level must not also fire in it.
  if (fires && key.repeat == 0 && (key.keysym.mod & KMOD_ALT) == 0) pull_trigger(requests);
  // By place, since on some layouts the digits need Shift.
  if (const int digit = key.keysym.scancode - SDL_SCANCODE_1;
      digit >= 0 && digit < static_cast<int>(max_weapons)) {
    requests.emplace_back(Command(SelectWeapon{static_cast<std::uint8_t>(digit)}));
  }
  if (const auto action = shortcut_for(key)) requests.emplace_back(*action);
}

void Controls::press(const SDL_MouseButtonEvent& button, const Camera& camera, Requests& requests) {
  aim_point_ = pointer_;
  if (button.button != SDL_BUTTON_LEFT) {
    panning_ = true;
    return;
  }
  dragging_ = pointing_;
  point(Pointer::Phase::press, camera, requests);
  if (pointing_) return;
  if (button.which == SDL_TOUCH_MOUSEID) return touch_.begin_aiming(pointer_);
  fire_at_pointer(camera, requests);
}

void Controls::fire_at_pointer(const Camera& camera, Requests& requests) {
  requests.emplace_back(Command(Aim{camera.to_world(pointer_)}));
  pull_trigger(requests);
}

void Controls::point(Pointer::Phase phase, const Camera& camera, Requests& requests) {
  if (!dragging_) return;
  dragging_ = phase != Pointer::Phase::release;
  requests.emplace_back(Pointer{.phase = phase,
                                .point = camera.to_world(pointer_),
                                .shift = (SDL_GetModState() & KMOD_SHIFT) != 0});
}

void Controls::pull_trigger(Requests& requests) {
  release_trigger(requests);
  firing_ = true;
  requests.emplace_back(Command(Trigger{true}));
}

void Controls::release_trigger(Requests& requests) {
  if (std::exchange(firing_, false)) requests.emplace_back(Command(Trigger{false}));
}

}  // namespace salvo
