#include "game/ui/imgui_versions.hpp"

#include <SDL_clipboard.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <utility>

#include "platform/page.hpp"

namespace salvo::imgui {
namespace {

#if IMGUI_VERSION_NUM >= 18700
constexpr ImGuiKey keypad_enter = ImGuiKey_KeypadEnter;
#else
constexpr ImGuiKey keypad_enter = ImGuiKey_KeyPadEnter;
#endif

/// Tab is left out: it belongs to the game.
constexpr auto editing_keys = std::to_array<std::pair<ImGuiKey, SDL_Keycode>>({
    {ImGuiKey_LeftArrow, SDLK_LEFT},
    {ImGuiKey_RightArrow, SDLK_RIGHT},
    {ImGuiKey_Home, SDLK_HOME},
    {ImGuiKey_End, SDLK_END},
    {ImGuiKey_Insert, SDLK_INSERT},
    {ImGuiKey_Delete, SDLK_DELETE},
    {ImGuiKey_Backspace, SDLK_BACKSPACE},
    {ImGuiKey_Enter, SDLK_RETURN},
    {keypad_enter, SDLK_KP_ENTER},
    {ImGuiKey_Escape, SDLK_ESCAPE},
    {ImGuiKey_A, SDLK_a},
    {ImGuiKey_C, SDLK_c},
    {ImGuiKey_V, SDLK_v},
    {ImGuiKey_X, SDLK_x},
    {ImGuiKey_Y, SDLK_y},
    {ImGuiKey_Z, SDLK_z},
});

/// Valid until the next call, as ImGui expects.
const char* clipboard_text(void* /*unused*/) {
  static std::string text;
  if (platform::page != nullptr) return (text = platform::page->pasted_text()).c_str();
  char* fetched = SDL_GetClipboardText();
  text = fetched;
  SDL_free(fetched);
  return text.c_str();
}

}  // namespace

std::string version() {
  return ImGui::GetVersion();
}

void connect_keys_and_clipboard() {
  ImGui::GetIO().SetClipboardTextFn = [](void*, const char* text) {
    SDL_SetClipboardText(text);
    if (platform::page != nullptr) platform::page->copy_text(text);
  };
  ImGui::GetIO().GetClipboardTextFn = clipboard_text;
#if IMGUI_VERSION_NUM < 18700
  for (const auto& [name, code] : editing_keys) ImGui::GetIO().KeyMap[name] = name;
#endif
}

void set_key(SDL_Keycode key, bool down, bool ctrl, bool shift) {
  ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18700
  io.AddKeyEvent(ImGuiMod_Ctrl, ctrl);
  io.AddKeyEvent(ImGuiMod_Shift, shift);
  for (const auto& [name, code] : editing_keys) {
    if (code == key) io.AddKeyEvent(name, down);
  }
#else
  for (const auto& [name, code] : editing_keys) {
    if (code == key) io.KeysDown[name] = down;
  }
  io.KeyCtrl = ctrl;
  io.KeyShift = shift;
#endif
}

void release_all_keys() {
  for (const auto& [name, code] : editing_keys) set_key(code, false, false, false);
}

void set_gamepad(const std::array<bool, 5>& held) {
  for (std::size_t i = 0; i < held.size(); ++i) {
#if IMGUI_VERSION_NUM >= 18700
    constexpr std::array keys{ImGuiKey_GamepadDpadLeft, ImGuiKey_GamepadDpadRight,
                              ImGuiKey_GamepadDpadUp, ImGuiKey_GamepadDpadDown,
                              ImGuiKey_GamepadFaceDown};
    ImGui::GetIO().AddKeyEvent(keys.at(i), held.at(i));
#else
    constexpr std::array inputs{ImGuiNavInput_DpadLeft, ImGuiNavInput_DpadRight,
                                ImGuiNavInput_DpadUp, ImGuiNavInput_DpadDown,
                                ImGuiNavInput_Activate};
    ImGui::GetIO().NavInputs[inputs.at(i)] = held.at(i) ? 1 : 0;
#endif
  }
}

void focus_last_item() {
  ImGuiContext& context = *ImGui::GetCurrentContext();
  ImGui::FocusWindow(context.CurrentWindow);
  ImGui::SetFocusID(context.LastItemData.ID, context.CurrentWindow);
  context.NavInitRequest = false;
#if IMGUI_VERSION_NUM >= 19140
  context.NavCursorVisible = context.NavHighlightItemUnderNav = true;
#else
  context.NavDisableHighlight = false;
  context.NavDisableMouseHover = true;
#endif
  if (!ImGui::IsItemVisible()) ImGui::SetScrollHereY();
}

bool has_settled_focus() {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  const ImGuiWindow* window = context.CurrentWindow;
  return !window->Appearing && context.NavId != 0 && context.NavWindow != nullptr &&
         (context.NavWindow->RootWindow == window || is_popup_open());
}

void drop_focus() {
  ImGui::FocusWindow(nullptr);
}

bool begin_flat_child(const char* id, ImVec2 size) {
#if IMGUI_VERSION_NUM >= 19090
  return ImGui::BeginChild(id, size, ImGuiChildFlags_NavFlattened,
                           ImGuiWindowFlags_AlwaysVerticalScrollbar);
#else
  return ImGui::BeginChild(
      id, size, false, ImGuiWindowFlags_NavFlattened | ImGuiWindowFlags_AlwaysVerticalScrollbar);
#endif
}

bool enter_pressed() {
  return ImGui::IsKeyPressed(ImGuiKey_Enter) || ImGui::IsKeyPressed(keypad_enter);
}

bool copy_pressed() {
  return ImGui::GetIO().KeyCtrl && ImGui::IsKeyPressed(ImGuiKey_C);
}

bool escape_pressed() {
  return ImGui::IsKeyPressed(ImGuiKey_Escape);
}

unsigned take_letter(std::string_view& words) {
  unsigned letter = 0;
  const int bytes = ImTextCharFromUtf8(&letter, words.data(), words.data() + words.size());
  words.remove_prefix(std::clamp<std::size_t>(bytes, 1, words.size()));
  return letter;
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

bool scroll_at(ImVec2 point, float down) {
  const auto& windows = ImGui::GetCurrentContext()->Windows;  // From back to front.
  for (int i = windows.Size; i-- > 0;) {
    ImGuiWindow* window = windows[i];
    if (!window->WasActive || !window->OuterRectClipped.Contains(point)) continue;
    const float left = down > 0 ? window->ScrollMax.y - window->Scroll.y : window->Scroll.y;
    if (window->ScrollMax.y > 0 && (left > 0 || window->ParentWindow == nullptr || down == 0)) {
      ImGui::SetScrollY(window, window->Scroll.y + down);
      return true;
    }
  }
  return false;
}

const char* panel_name() {
  return ImGui::GetCurrentWindow()->RootWindow->Name;
}

std::vector<Panel> panels() {
  const auto& windows = ImGui::GetCurrentContext()->Windows;
  std::vector<Panel> all;
  for (const ImGuiWindow* window : windows) {
    const bool is_own = (window->Flags & ImGuiWindowFlags_NoTitleBar) != 0;
    if (!window->Active || window->Hidden || !is_own || window->ParentWindow != nullptr ||
        (window->Flags & ImGuiWindowFlags_Tooltip) != 0)
      continue;
    const bool is_cut = std::any_of(windows.begin(), windows.end(), [&](const ImGuiWindow* part) {
      return part->Active && part->RootWindow == window && part->ScrollMax.x > 1;
    });
    all.push_back({window->Name, window->Rect().Min, window->Rect().Max, is_cut});
  }
  return all;
}

bool is_popup_open() {
  return !ImGui::GetCurrentContext()->OpenPopupStack.empty();
}

void close_popups() {
  ImGui::ClosePopupToLevel(0, true);
}

void leave_field() {
  ImGui::ClearActiveID();
}

bool is_typing() {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  return context.ActiveId != 0 && context.ActiveId == context.InputTextState.ID;
}

std::optional<std::string> text_under_pointer() {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  if (!is_typing() || context.HoveredId != context.ActiveId) return std::nullopt;
  return context.InputTextState.TextA.Data != nullptr && context.InputTextState.TextA.Size > 0
             ? context.InputTextState.TextA.Data
             : context.InputTextState.InitialTextA.Data;
}

}  // namespace salvo::imgui
