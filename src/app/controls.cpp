#include "app/controls.hpp"

#include <cmath>

namespace salvo {
namespace {

constexpr float zoom_per_notch = 1.15F;

b2Vec2 point(int x, int y) {
  return {static_cast<float>(x), static_cast<float>(y)};
}

std::optional<Action> action_for(const SDL_KeyboardEvent& key) {
  if (key.keysym.sym == SDLK_PERIOD) return Action::single_step;  // The one key that repeats.
  if (key.repeat != 0 || (key.keysym.mod & KMOD_ALT) != 0) return std::nullopt;
  if ((key.keysym.mod & KMOD_CTRL) != 0) {
    return key.keysym.sym == SDLK_q ? std::optional(Action::quit) : std::nullopt;
  }
  switch (key.keysym.sym) {
    case SDLK_r: return Action::restart;
    case SDLK_SPACE:
    case SDLK_p: return Action::toggle_pause;
    case SDLK_s: return Action::toggle_slow_motion;
    case SDLK_HOME: return Action::reset_view;
    case SDLK_l: return Action::toggle_parking_view;
    case SDLK_TAB: return Action::toggle_overlay;
    case SDLK_LEFT: return Action::seek_back;
    case SDLK_RIGHT: return Action::seek_forward;
    case SDLK_b: return Action::toggle_bench;
    case SDLK_F10: return Action::save_replay;
    case SDLK_F9: return Action::toggle_recording;
    default: return std::nullopt;
  }
}

}  // namespace

void Controls::handle(const SDL_Event& event, const ImGuiBridge& ui, Camera& camera,
                      Requests& requests) {
  switch (event.type) {
    case SDL_QUIT: requests.emplace_back(Action::quit); break;
    case SDL_KEYDOWN:
      if (const auto action = action_for(event.key); action && !ui.is_typing())
        requests.emplace_back(*action);
      break;
    case SDL_MOUSEMOTION: {
      const b2Vec2 before = std::exchange(pointer_, point(event.motion.x, event.motion.y));
      if (panning_) camera.pan(pointer_ - before);
      if (firing_ || (event.motion.state == 0 && !ui.covers(pointer_))) aim_point_ = pointer_;
      break;
    }
    case SDL_MOUSEBUTTONDOWN:
      pointer_ = point(event.button.x, event.button.y);
      if (!ui.covers(pointer_)) press(event.button, camera, requests);
      break;
    case SDL_MOUSEBUTTONUP:
      if (event.button.button == SDL_BUTTON_LEFT) {
        release_trigger(requests);
      } else {
        panning_ = false;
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
        panning_ = false;
      }
      break;
    default: break;
  }
}

void Controls::follow_pointer(const Simulation& simulation, const Camera& camera,
                              Requests& requests) const {
  if (!aim_point_) return;
  const b2Vec2 target = camera.to_world(*aim_point_);
  if (target != simulation.cannon().target()) requests.emplace_back(Command(Aim{target}));
}

void Controls::press(const SDL_MouseButtonEvent& button, const Camera& camera, Requests& requests) {
  aim_point_ = pointer_;
  if (button.button != SDL_BUTTON_LEFT) {
    panning_ = true;
    return;
  }
  release_trigger(requests);
  firing_ = true;
  requests.emplace_back(Command(Aim{camera.to_world(pointer_)}));
  requests.emplace_back(Command(Trigger{true}));
}

void Controls::release_trigger(Requests& requests) {
  if (std::exchange(firing_, false)) requests.emplace_back(Command(Trigger{false}));
}

}  // namespace salvo
