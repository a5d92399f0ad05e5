#include "game/ui/panel_finger.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "game/ui/imgui_bridge.hpp"
#include "game/ui/imgui_versions.hpp"
#include "platform/page.hpp"

namespace salvo {
namespace {

constexpr float least_swipe = 10;
/// The time in which scrolling that runs on loses most of its speed.
constexpr float coasting_s = 0.3F;

SDL_Event mouse_event(Uint32 type, ImVec2 at) {
  SDL_Event event{};
  event.type = type;
  const auto x = static_cast<Sint32>(std::lround(at.x));
  const auto y = static_cast<Sint32>(std::lround(at.y));
  if (type == SDL_MOUSEMOTION) {
    event.motion.x = x;
    event.motion.y = y;
  } else {
    event.button.button = SDL_BUTTON_LEFT;
    event.button.x = x;
    event.button.y = y;
  }
  return event;
}

/// Off any button. A slider stays where it was dragged to.
SDL_Event idle_release(ImVec2 at) {
  return mouse_event(SDL_MOUSEBUTTONUP, {at.x, -1});
}

void tap_key(SDL_Keycode key, Uint16 modifiers, ImGuiInput& input) {
  SDL_Event event{};
  event.key.keysym.sym = key;
  for (const Uint32 type : {SDL_KEYDOWN, SDL_KEYUP}) {
    event.type = type;
    event.key.keysym.mod = type == SDL_KEYDOWN ? modifiers : 0;
    input.queue(event);
  }
}

/// In place of what the field holds.
void type_in(std::string_view words, ImGuiInput& input) {
  tap_key(SDLK_a, KMOD_LCTRL, input);
  tap_key(SDLK_DELETE, 0, input);
  while (!words.empty()) {
    const std::string_view from = words;
    imgui::take_letter(words);
    SDL_Event event{};
    event.type = SDL_TEXTINPUT;
    from.copy(event.text.text, from.size() - words.size());
    input.queue(event);
  }
  tap_key(SDLK_RETURN, 0, input);
}

}  // namespace

bool PanelFinger::take(const SDL_TouchFingerEvent& event, bool was_cancelled,
                       const ImGuiBridge& panels, ImGuiInput& input) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const ImVec2 at(event.x * size.x, event.y * size.y);
  if (event.type == SDL_FINGERDOWN) {
    if (!panels.covers({at.x, at.y})) return false;
    if (id_) return true;  // A second is not the world's either.
    *this = {};
    id_ = event.fingerId;
    start_ = at;
    last_y_ = at.y;
    input.queue(mouse_event(SDL_MOUSEBUTTONDOWN, at));
    return true;
  }
  if (id_ != event.fingerId) return false;

  const bool is_vertical =
      std::abs(at.y - start_.y) > std::max(scaled(least_swipe), std::abs(at.x - start_.x));
  if (!is_swiping_ && is_vertical && imgui::scroll_at(start_, 0)) {
    is_swiping_ = true;
    input.queue(idle_release(start_));
  }
  if (is_swiping_) to_scroll_ += std::exchange(last_y_, at.y) - at.y;
  if (event.type == SDL_FINGERUP) id_.reset();
  if (is_swiping_) return true;
  has_tapped_ = !id_;
  input.queue(!id_ && was_cancelled ? idle_release(at)
                                    : mouse_event(id_ ? SDL_MOUSEMOTION : SDL_MOUSEBUTTONUP, at));
  return true;
}

void PanelFinger::scroll(float elapsed_s) {
  if (!is_swiping_ || elapsed_s <= 0) return;
  if (id_ || to_scroll_ != 0) {
    speed_ = std::lerp(speed_, to_scroll_ / elapsed_s, 0.5F);
  } else {
    speed_ *= std::exp(-elapsed_s / coasting_s);
    to_scroll_ = speed_ * elapsed_s;
    is_swiping_ = std::abs(speed_) > 30;
  }
  if (to_scroll_ != 0) imgui::scroll_at(start_, std::round(std::exchange(to_scroll_, 0.0F)));
}

bool PanelFinger::offer_keyboard(ImGuiInput& input) {
  if (!has_tapped_ || input.has_waiting()) return true;
  has_tapped_ = false;
  const auto held = imgui::text_under_pointer();
  SDL_Event gone{};  // A finger does not hover.
  gone.type = SDL_WINDOWEVENT;
  gone.window.event = SDL_WINDOWEVENT_LEAVE;
  input.queue(gone);
  if (!held || platform::page == nullptr) return true;
  const auto typed = platform::page->ask_for_text(*held);
  if (typed) type_in(*typed, input);
  return typed.has_value();
}

}  // namespace salvo
