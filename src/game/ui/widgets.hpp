#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include "game/ui/theme.hpp"
#include "world/scene/names.hpp"

namespace salvo {

/// A short formatted string on the stack, so that drawing the overlay does not touch the heap.
class Label {
 public:
  template <class... Args>
  explicit Label(fmt::format_string<Args...> format, Args&&... args) {
    fmt::format_to_n(text_.data(), text_.size() - 1, format, std::forward<Args>(args)...);
  }
  [[nodiscard]] const char* c_str() const { return text_.data(); }
  operator std::string_view() const { return text_.data(); }  // NOLINT(google-explicit-constructor)

 private:
  std::array<char, 160> text_{};
};

/// With thousands separated.
inline Label count_label(std::uint64_t count) {
  return Label("{}", fmt::group_digits(count));
}

/// Where a widget was drawn, in window units.
struct Area {
  ImVec2 low;
  ImVec2 high;

  static Area of_last_item() { return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}; }
  [[nodiscard]] float width() const { return high.x - low.x; }
  [[nodiscard]] float height() const { return high.y - low.y; }
  /// Empty, at the nearest edge, if the two do not meet.
  [[nodiscard]] Area within(const Area& bounds) const {
    const auto held = [&](ImVec2 point) {
      return ImVec2(std::max(std::min(point.x, bounds.high.x), bounds.low.x),
                    std::max(std::min(point.y, bounds.high.y), bounds.low.y));
    };
    return {held(low), held(high)};
  }
};

/// Shows text as it is: it is never taken for a format or an ImGui id.
void text(std::string_view words, Colour colour = palette::text, Font which = Font::body);
/// Lines end at spaces, where ImGui would also end one inside "0.215".
void wrapped_text(std::string_view words, Colour colour = palette::text, Font which = Font::body);
/// Takes the height of `lines` at least, so that what is below stays under the pointer as it
/// changes.
void wrapped_text_in_lines(int lines, std::string_view words, Colour colour = palette::text,
                           Font which = Font::body);
void centred_text(std::string_view words, Colour colour = palette::text, Font which = Font::body);
/// Outside the layout. `pivot` is 0 to have `point` at its top left, and 1 at its top right.
void text_at(ImDrawList& list, ImVec2 point, float pivot, std::string_view words, Colour colour,
             Font which);
/// Likewise, on a backing that lets it be read over anything. Gives the width of that.
float text_on_world(ImVec2 point, float pivot, std::string_view words, Colour colour,
                    float opacity);
void draw_star(ImVec2 centre, float radius, Colour colour);
float text_width(std::string_view words, Font which);
/// Ends in "…" where it would be wider than `width`.
Label shortened(std::string_view words, float width, Font which);
/// For the last item.
void tooltip(std::string_view sentence);
/// Likewise, but above it, for one that has to stay in sight.
void tooltip_above(std::string_view sentence);

/// Labelled fields, each true when it has been changed.
bool text_field(const char* label, std::string& value, ImGuiInputTextFlags flags = 0);
/// With `confirms`, choosing what is already chosen counts as a change.
bool choice_field(const char* label, std::size_t& index, std::span<const std::string_view> choices,
                  bool confirms = false);
template <class Enum>
bool choice_field(const char* label, Enum& value) {
  auto index = static_cast<std::size_t>(value);
  if (!choice_field(label, index, names<Enum>)) return false;
  value = static_cast<Enum>(index);
  return true;
}

/// The width of one of `count` equal items that fill a row.
float share_of_row(int count);
/// How many items of at least `width`, at UI scale 1, fit in a row. It is from 1 to `most`.
int fitting_in_row(float width, int most);

/// Begins a window with no title that sizes itself. `pivot` says which of its points is at
/// `position`, from (0, 0) at its top left to (1, 1). Pair it with ImGui::End().
void begin_panel(const char* id, ImVec2 position, ImVec2 pivot, ImGuiWindowFlags flags = 0);
/// ImGui::End() for a panel that has another below it. Gives the y of its lower edge.
float end_panel();

/// A solid panel, `width` wide at UI scale 1 if it fits, in the middle of the window.
void begin_dialog(const char* id, float width);

}  // namespace salvo
