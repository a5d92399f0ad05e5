#pragma once

#include <SDL_keycode.h>
#include <imgui.h>

#include <string>
#include <string_view>

/// Everything that differs between releases of Dear ImGui (1.86 and 1.90), or uses its internals.
/// All but version() need a current context.
namespace salvo::imgui {

std::string version();

/// Once for each new context.
void connect_keys_and_clipboard();
void set_key(SDL_Keycode key, bool down, bool ctrl, bool shift);
void release_all_keys();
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
bool is_popup_open();
/// Precondition: one is open.
void close_popups();
bool is_typing();
/// Call at the start of a frame.
void leave_field();

}  // namespace salvo::imgui
