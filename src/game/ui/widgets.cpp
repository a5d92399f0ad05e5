#include "game/ui/widgets.hpp"

#include <SDL_keyboard.h>

#include <algorithm>
#include <cmath>

#include "game/ui/buttons.hpp"
#include "game/ui/imgui_versions.hpp"
#include "game/ui/targets.hpp"

namespace salvo {

void text(std::string_view words, Colour colour, Font which) {
  want_letters(words);
  ImGui::PushFont(font(which));
  ImGui::PushStyleColor(ImGuiCol_Text, packed(colour));
  ImGui::TextUnformatted(words.empty() ? "" : words.data(),
                         words.empty() ? nullptr : words.data() + words.size());
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

void wrapped_text(std::string_view words, Colour colour, Font which) {
  const float width = ImGui::GetContentRegionAvail().x - 1;
  fmt::basic_memory_buffer<char, 1024> lines;  // On the stack, unless it is longer.
  lines.append(words);
  std::size_t line_start = 0;
  for (std::size_t start = 0; start < words.size();) {
    const std::size_t end = std::min(words.find_first_of(" \n", start), words.size());
    if (start > line_start &&
        text_width(words.substr(line_start, end - line_start), which) > width) {
      lines[start - 1] = '\n';
      line_start = start;
    }
    start = end + 1;
    if (words.substr(end).starts_with('\n')) line_start = start;
  }
  ImGui::PushTextWrapPos(0);  // For a word that is longer than a line.
  text({lines.data(), lines.size()}, colour, which);
  ImGui::PopTextWrapPos();
}

void wrapped_text_in_lines(int lines, std::string_view words, Colour colour, Font which) {
  ImGui::PushFont(font(which));
  const float bottom = ImGui::GetCursorPosY() +
                       static_cast<float>(lines) * ImGui::GetTextLineHeight() +
                       ImGui::GetStyle().ItemSpacing.y;
  ImGui::PopFont();
  wrapped_text(words, colour, which);
  ImGui::SetCursorPosY(std::max(ImGui::GetCursorPosY(), bottom));
}

void centred_text(std::string_view words, Colour colour, Font which) {
  ImGui::SetCursorPosX(
      ImGui::GetCursorPosX() +
      std::max(std::floor((ImGui::GetContentRegionAvail().x - text_width(words, which)) / 2),
               0.0F));
  text(words, colour, which);
}

void text_at(ImDrawList& list, ImVec2 point, float pivot, std::string_view words, Colour colour,
             Font which) {
  if (words.empty()) return;
  want_letters(words);
  list.AddText(font(which), font(which)->FontSize * ImGui::GetIO().FontGlobalScale,
               {point.x - pivot * text_width(words, which), point.y}, packed(colour), words.data(),
               words.data() + words.size());
}

float text_on_world(ImVec2 point, float pivot, std::string_view words, Colour colour,
                    float opacity) {
  const float width = text_width(words, Font::small) + scaled(16);
  const ImVec2 corner(point.x - pivot * width, point.y);
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddRectFilled(corner, {corner.x + width, corner.y + scaled(21)},
                     packed(faded(palette::panel, 0.7F * opacity)), scaled(10));
  text_at(list, {corner.x + scaled(8), corner.y + scaled(3)}, 0, words, faded(colour, opacity),
          Font::small);
  return width;
}

void draw_star(ImVec2 centre, float radius, Colour colour) {
  // Five convex kites, each reaching past the middle so that no seam shows between them.
  constexpr float tenth_turn = 0.62831853F;
  const auto at = [&](int tenths, float reach) {
    const float angle = tenth_turn * static_cast<float>(tenths);
    return ImVec2(centre.x + reach * radius * std::sin(angle),
                  centre.y - reach * radius * std::cos(angle));
  };
  for (int tip = 0; tip < 10; tip += 2) {
    ImGui::GetWindowDrawList()->AddQuadFilled(at(tip, 1), at(tip + 1, 0.48F), at(tip + 5, 0.3F),
                                              at(tip - 1, 0.48F), packed(colour));
  }
}

float text_width(std::string_view words, Font which) {
  const float size = font(which)->FontSize * ImGui::GetIO().FontGlobalScale;
  return words.empty() ? 0
                       : std::ceil(font(which)
                                       ->CalcTextSizeA(size, FLT_MAX, 0, words.data(),
                                                       words.data() + words.size())
                                       .x);
}

Label shortened(std::string_view words, float width, Font which) {
  if (text_width(words, which) <= width) return Label("{}", words);
  const char* end = nullptr;
  font(which)->CalcTextSizeA(font(which)->FontSize * ImGui::GetIO().FontGlobalScale,
                             width - text_width("…", which), 0, words.data(),
                             words.data() + words.size(), &end);
  return Label("{}…", std::string_view(words.data(), end));
}

namespace {

bool wants_tooltip() {
  if (surface().device != Device::mouse) return false;
  if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsItemActive())
    return false;
  // After a click it would cover what the click brought up, so it waits for the pointer to move on.
  const ImGuiIO& io = ImGui::GetIO();
  return std::hypot(io.MousePos.x - io.MouseClickedPos[0].x,
                    io.MousePos.y - io.MouseClickedPos[0].y) >= scaled(14);
}

void draw_tooltip(std::string_view sentence) {
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(scaled(290));
  text(sentence, palette::text, Font::small);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

}  // namespace

void tooltip(std::string_view sentence) {
  if (wants_tooltip()) draw_tooltip(sentence);
}

void tooltip_above(std::string_view sentence) {
  if (!wants_tooltip()) return;
  const Area item = Area::of_last_item();
  ImGui::SetNextWindowPos({item.low.x, item.low.y - scaled(6)}, ImGuiCond_Always, {0, 1});
  draw_tooltip(sentence);
}

bool text_field(const char* label, std::string& value, ImGuiInputTextFlags flags) {
  std::array<char, 4096> buffer{};
  value.copy(buffer.data(), buffer.size() - 1);
  const bool changed = ImGui::InputText(label, buffer.data(), buffer.size(), flags);
  note_target(label);
  if (changed) value = buffer.data();
  want_letters(value);
  if (ImGui::IsItemActive()) {
    // An input method shows its candidates beside this.
    const Area area = Area::of_last_item();
    SDL_Rect place{static_cast<int>(area.low.x), static_cast<int>(area.low.y),
                   static_cast<int>(area.width()), static_cast<int>(area.height())};
    SDL_SetTextInputRect(&place);
  }
  return changed;
}

bool choice_field(const char* label, std::size_t& index, std::span<const std::string_view> choices,
                  bool confirms) {
  for (const std::string_view choice : choices) want_letters(choice);
  if (!ImGui::BeginCombo(label, Label("{}", choices[index]).c_str())) {
    note_target(label);
    return false;
  }
  const std::size_t before = index;
  bool is_chosen = false;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (!list_row(Label("{}##{}", choices[i], i).c_str(), i == before)) continue;
    index = i;
    is_chosen = true;
  }
  ImGui::EndCombo();
  return is_chosen && (confirms || index != before);
}

float share_of_row(int count) {
  const auto items = static_cast<float>(count);
  return std::floor(
      (ImGui::GetContentRegionAvail().x - (items - 1) * ImGui::GetStyle().ItemSpacing.x) / items);
}

int fitting_in_row(float width, int most) {
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  return std::clamp(
      static_cast<int>((ImGui::GetContentRegionAvail().x + gap) / (scaled(width) + gap)), 1, most);
}

void begin_panel(const char* id, ImVec2 position, ImVec2 pivot, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(position, ImGuiCond_Always, pivot);
  ImGui::Begin(id, nullptr,
               flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
}

float end_panel() {
  const float bottom = ImGui::GetWindowPos().y + ImGui::GetWindowHeight();
  ImGui::End();
  return bottom;
}

void begin_dialog(const char* id, float width) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  width = std::min(scaled(width), screen.x - scaled(12));
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(screen.y - scaled(12), 1.0F)});
  ImGui::SetNextWindowBgAlpha(1);
  begin_panel(id, {screen.x / 2, screen.y / 2}, {0.5F, 0.5F});
  imgui::bring_window_to_front();
  note_dialog();
}

}  // namespace salvo
