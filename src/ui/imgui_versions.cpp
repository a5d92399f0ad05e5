#include "ui/imgui_versions.hpp"

#include <SDL_clipboard.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <utility>

namespace salvo::imgui {
namespace {

#if IMGUI_VERSION_NUM >= 18700
constexpr ImGuiKey keypad_enter = ImGuiKey_KeypadEnter;
#else
constexpr ImGuiKey keypad_enter = ImGuiKey_KeyPadEnter;
#endif

/// Tab is left out: it belongs to the game.
constexpr auto editing_keys = std::to_array<std::pair<ImGuiKey, SDL_Scancode>>({
    {ImGuiKey_LeftArrow, SDL_SCANCODE_LEFT},
    {ImGuiKey_RightArrow, SDL_SCANCODE_RIGHT},
    {ImGuiKey_Home, SDL_SCANCODE_HOME},
    {ImGuiKey_End, SDL_SCANCODE_END},
    {ImGuiKey_Delete, SDL_SCANCODE_DELETE},
    {ImGuiKey_Backspace, SDL_SCANCODE_BACKSPACE},
    {ImGuiKey_Enter, SDL_SCANCODE_RETURN},
    {keypad_enter, SDL_SCANCODE_KP_ENTER},
    {ImGuiKey_Escape, SDL_SCANCODE_ESCAPE},
    {ImGuiKey_A, SDL_SCANCODE_A},
    {ImGuiKey_C, SDL_SCANCODE_C},
    {ImGuiKey_V, SDL_SCANCODE_V},
    {ImGuiKey_X, SDL_SCANCODE_X},
});

}  // namespace

std::string version() {
  return ImGui::GetVersion();
}

void connect_keys_and_clipboard() {
  ImGui::GetIO().SetClipboardTextFn = [](void*, const char* text) { SDL_SetClipboardText(text); };
#if IMGUI_VERSION_NUM < 18700
  for (const auto& [key, scancode] : editing_keys) ImGui::GetIO().KeyMap[key] = scancode;
#endif
}

void set_key(SDL_Scancode key, bool down, bool ctrl, bool shift) {
  ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18700
  io.AddKeyEvent(ImGuiMod_Ctrl, ctrl);
  io.AddKeyEvent(ImGuiMod_Shift, shift);
  for (const auto& [name, scancode] : editing_keys) {
    if (scancode == key) io.AddKeyEvent(name, down);
  }
#else
  io.KeysDown[key] = down;
  io.KeyCtrl = ctrl;
  io.KeyShift = shift;
#endif
}

void release_all_keys() {
  for (const auto& [name, scancode] : editing_keys) set_key(scancode, false, false, false);
}

bool enter_pressed() {
#if IMGUI_VERSION_NUM >= 18700
  return ImGui::IsKeyPressed(ImGuiKey_Enter) || ImGui::IsKeyPressed(keypad_enter);
#else
  return ImGui::IsKeyPressed(SDL_SCANCODE_RETURN) || ImGui::IsKeyPressed(SDL_SCANCODE_KP_ENTER);
#endif
}

float content_right() {
  return ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
}

void bring_window_to_front() {
  ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
}

bool window_takes_mouse_at(ImVec2 point) {
  const auto& windows = ImGui::GetCurrentContext()->Windows;
  return std::any_of(windows.begin(), windows.end(), [&](const ImGuiWindow* window) {
    return window->Active && !window->Hidden &&
           (window->Flags & ImGuiWindowFlags_NoMouseInputs) == 0 &&
           window->OuterRectClipped.Contains(point);
  });
}

bool is_popup_open() {
  return !ImGui::GetCurrentContext()->OpenPopupStack.empty();
}

bool is_typing() {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  return context.ActiveId != 0 && context.ActiveId == context.InputTextState.ID;
}

}  // namespace salvo::imgui
