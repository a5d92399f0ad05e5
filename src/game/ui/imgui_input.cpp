#include "game/ui/imgui_input.hpp"

#include "game/ui/imgui_versions.hpp"
#include "game/ui/shortcut_key.hpp"

namespace salvo {
namespace {

bool is_press_or_release(const SDL_Event& event) {
  return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP ||
         event.type == SDL_KEYDOWN || event.type == SDL_KEYUP ||
         event.type == SDL_CONTROLLERBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONUP;
}

ImVec2 point(int x, int y) {
  return {static_cast<float>(x), static_cast<float>(y)};
}

void apply(const SDL_Event& event, ImGuiIO& io) {
  switch (event.type) {
    case SDL_MOUSEMOTION: io.MousePos = point(event.motion.x, event.motion.y); break;
    case SDL_MOUSEWHEEL: io.MouseWheel += static_cast<float>(event.wheel.y); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      io.MousePos = point(event.button.x, event.button.y);
      io.MouseDown[ImGuiMouseButton_Left] = event.type == SDL_MOUSEBUTTONDOWN;
      break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      imgui::set_key(shortcut_key(event.key.keysym), event.type == SDL_KEYDOWN,
                     (event.key.keysym.mod & KMOD_CTRL) != 0,
                     (event.key.keysym.mod & KMOD_SHIFT) != 0);
      break;
    case SDL_TEXTINPUT: io.AddInputCharactersUTF8(event.text.text); break;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
        io.MouseDown[ImGuiMouseButton_Left] = false;
        imgui::release_all_keys();
      } else if (event.window.event == SDL_WINDOWEVENT_LEAVE &&
                 !io.MouseDown[ImGuiMouseButton_Left]) {
        io.MousePos = {-FLT_MAX, -FLT_MAX};
      }
      break;
    default: break;
  }
}

}  // namespace

void ImGuiInput::queue(const SDL_Event& event) {
  const bool is_button = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
  if (is_button && event.button.button != SDL_BUTTON_LEFT) return;
  if (event.type == SDL_KEYDOWN && event.key.repeat != 0) return;  // ImGui does its own repeating.
  if (event.type == SDL_KEYDOWN && !imgui::is_typing()) {
    // The game has had this shortcut, and a field that opens while it waits must not get it too.
    const SDL_Keycode key = shortcut_key(event.key.keysym);
    if (key >= SDLK_a && key <= SDLK_z) return;
  }
  waiting_.push_back(event);
}

void ImGuiInput::deliver(ImGuiIO& io) {
  // One press or release a frame, and text in a frame apart from either, keeps everything in order.
  auto next = waiting_.begin();
  for (bool typed = false; next != waiting_.end();) {
    const bool ends_frame = is_press_or_release(*next);
    if (ends_frame && typed) break;
    typed = typed || next->type == SDL_TEXTINPUT;
    const bool is_press = next->type == SDL_MOUSEBUTTONDOWN;
    if (is_press && !repeats_a_click(next->button)) screen_is_new_ = false;
    if (!is_press || !screen_is_new_) apply(*next, io);
    if (next->type == SDL_CONTROLLERBUTTONDOWN || next->type == SDL_CONTROLLERBUTTONUP)
      hold(next->cbutton);
    ++next;
    if (ends_frame) break;
  }
  waiting_.erase(waiting_.begin(), next);
  imgui::set_gamepad(gamepad_);
}

void ImGuiInput::hold(const SDL_ControllerButtonEvent& button) {
  constexpr std::array buttons{SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
                               SDL_CONTROLLER_BUTTON_DPAD_UP, SDL_CONTROLLER_BUTTON_DPAD_DOWN,
                               SDL_CONTROLLER_BUTTON_A};
  for (std::size_t i = 0; i < buttons.size(); ++i) {
    if (button.button == buttons.at(i)) gamepad_.at(i) = button.type == SDL_CONTROLLERBUTTONDOWN;
  }
}

}  // namespace salvo
