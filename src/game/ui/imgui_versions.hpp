#pragma once

#include <SDL_keycode.h>
#include <imgui.h>

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Everything that differs between releases of Dear ImGui (1.86 and 1.90), or uses its internals.
/// All but version() need a current context.
namespace salvo::imgui {

std::string version();

/// Once for each new context.
void connect_keys_and_clipboard();
void set_key(SDL_Keycode key, bool down, bool ctrl, bool shift);
void release_all_keys();
/// The gamepad's left, right, up and down, and the button that presses. Call it before each frame.
void set_gamepad(const std::array<bool, 5>& held);
void focus_last_item();
/// Whether the current window is not new, and one of its items has the gamepad's focus.
bool has_settled_focus();
void drop_focus();
/// Lets a gamepad move between a child window and its parent.
bool begin_flat_child(const char* id, ImVec2 size);
bool enter_pressed();
bool escape_pressed();
bool copy_pressed();

/// Removes the first letter of UTF-8 text, which must not be empty, and gives its code point.
unsigned take_letter(std::string_view& words);

/// Where the current window's contents end on the right, in its own coordinates.
float content_right();
void bring_window_to_front();
/// By the layout last drawn.
bool window_takes_mouse_at(ImVec2 point);
/// Scrolls the window at `point`, or the nearest round it that can scroll. False if none can.
bool scroll_at(ImVec2 point, float down);

/// That of the current window's root.
const char* panel_name();
struct Panel {
  const char* name;
  ImVec2 low;
  ImVec2 high;
  bool is_cut;  ///< It or a child is too narrow for what is in it.
};
/// Those last drawn, less tooltips and lists that drop down.
std::vector<Panel> panels();

bool is_popup_open();
/// Precondition: one is open.
void close_popups();
bool is_typing();
/// What the field that is being typed in holds, if the pointer is on it.
std::optional<std::string> text_under_pointer();
/// Call at the start of a frame.
void leave_field();

}  // namespace salvo::imgui
