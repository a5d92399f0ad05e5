#pragma once

#include <initializer_list>
#include <span>
#include <string_view>

#include "game/ui/requests.hpp"
#include "game/ui/widgets.hpp"

namespace salvo {

// Each of these is as large as the player's device needs. A label may end in a key, as "Close
// (Esc)" does, which is shown only to someone at a keyboard.

/// A width of 0 fits the label, and -FLT_MIN fills the row.
bool button(const char* label, float width = 0);
/// A button that is lit in `colour` while `on`.
bool toggle_button(const char* label, bool on, Colour colour, float width);
/// For one whose face the caller draws. `name` says what it is.
bool blank_button(const char* name, ImVec2 size, bool is_lit = false);
bool list_row(const char* label, bool is_chosen);
bool checkbox(const char* label, bool& value);
/// If it is true, end with ImGui::TreePop().
bool tree_node(const char* label);

struct Offer {
  const char* label;
  Request request;
  const char* tip = nullptr;
  bool is_lit = false;
  bool is_shown = true;
  bool is_possible = true;
};
/// Buttons that fill the width, in as few even rows as their labels allow.
void button_rows(std::initializer_list<Offer> offers, Requests& requests);

/// Where a selector's buttons start, at UI scale 1.
inline constexpr float selector_indent = 88;

/// A label, then a row of buttons of which one is lit. Gives the index of the one that is lit after
/// any click, and puts where each is in `areas`, if that has room.
std::size_t selector(const char* label, std::span<const std::string_view> choices,
                     std::span<const std::string_view> tips, std::size_t current,
                     std::span<Area> areas = {});

}  // namespace salvo
