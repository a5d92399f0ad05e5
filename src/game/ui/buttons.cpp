#include "game/ui/buttons.hpp"

#include <algorithm>

#include "game/ui/targets.hpp"

namespace salvo {
namespace {

/// What a button shows of its label.
std::string_view face_of(std::string_view label) {
  label = label.substr(0, label.find("##"));
  const std::size_t bracket = label.rfind(" (");
  const bool ends_in_key = bracket != std::string_view::npos && label.ends_with(')') &&
                           label[bracket + 2] >= 'A' && label[bracket + 2] <= 'Z';
  const bool has_keys = surface().device == Device::mouse && !surface().fit.for_fingers;
  return ends_in_key && !has_keys ? label.substr(0, bracket) : label;
}

float width_of(std::string_view face) {
  return ImGui::CalcTextSize(face.data(), face.data() + face.size()).x;
}

bool lit_button(const char* label, float width, bool is_lit) {
  const std::string_view whole = label;
  const std::string_view face = face_of(whole);
  if (width == 0)
    width = std::max(width_of(face) + 2 * ImGui::GetStyle().FramePadding.x, target_size());
  const std::size_t id = whole.find("###");
  // Without its own padding, so that a label that only just fits is still in the middle.
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  const bool clicked = ImGui::Button(
      Label("{}###{}", face, id == std::string_view::npos ? whole : whole.substr(id + 3)).c_str(),
      {width, 0});
  ImGui::PopStyleVar();
  note_target(face, is_lit, width_of(face) > ImGui::GetItemRectSize().x);
  return clicked;
}

}  // namespace

bool button(const char* label, float width) {
  return lit_button(label, width, false);
}

bool toggle_button(const char* label, bool on, Colour colour, float width) {
  if (on) {
    ImGui::PushStyleColor(ImGuiCol_Text, packed(palette::night));
    for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive})
      ImGui::PushStyleColor(part, packed(colour));
  }
  // Amber marks what to do next, and other colours what is so already.
  const bool clicked = lit_button(label, width, on && packed(colour) == packed(palette::active));
  ImGui::PopStyleColor(on ? 4 : 0);
  return clicked;
}

bool blank_button(const char* name, ImVec2 size, bool is_lit) {
  for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive})
    ImGui::PushStyleColor(part, 0U);
  const bool clicked =
      ImGui::Button(Label("##{}", name).c_str(), {std::max(size.x, 1.0F), std::max(size.y, 1.0F)});
  ImGui::PopStyleColor(3);
  note_target(name, is_lit);
  return clicked;
}

bool list_row(const char* label, bool is_chosen) {
  ImGui::PushStyleVar(ImGuiStyleVar_SelectableTextAlign, {0, 0.5F});
  const float height = std::max(target_size() - ImGui::GetStyle().ItemSpacing.y, 0.0F);
  const bool clicked = ImGui::Selectable(label, is_chosen, 0, {0, height});
  ImGui::PopStyleVar();
  note_target(face_of(label), is_chosen);
  return clicked;
}

bool checkbox(const char* label, bool& value) {
  const bool changed = ImGui::Checkbox(label, &value);
  note_target(label);
  return changed;
}

bool tree_node(const char* label) {
  const bool is_open = ImGui::TreeNodeEx(
      label, surface().fit.for_fingers ? ImGuiTreeNodeFlags_FramePadding : 0, "%s", label);
  note_target(label);
  return is_open;
}

void button_rows(std::initializer_list<Offer> offers, Requests& requests) {
  int left = 0;
  float widest = target_size();
  for (const Offer& offer : offers) {
    if (!offer.is_shown) continue;
    ++left;
    widest = std::max(widest, width_of(face_of(offer.label)) + scaled(6));
  }
  int most = std::max(left, 1);
  while (most > 1 && share_of_row(most) < widest) --most;
  int left_in_row = 0;
  float width = 0;
  for (const Offer& offer : offers) {
    if (!offer.is_shown) continue;
    if (left_in_row > 0) {
      ImGui::SameLine();
    } else {
      const int rows = (left + most - 1) / most;
      left_in_row = (left + rows - 1) / rows;
      width = share_of_row(left_in_row);
    }
    --left_in_row;
    --left;
    ImGui::BeginDisabled(!offer.is_possible);
    if (toggle_button(offer.label, offer.is_lit, palette::active, width))
      requests.push_back(offer.request);
    ImGui::EndDisabled();
    if (offer.tip != nullptr) tooltip(offer.tip);
  }
}

std::size_t selector(const char* label, std::span<const std::string_view> choices,
                     std::span<const std::string_view> tips, std::size_t current,
                     std::span<Area> areas) {
  ImGui::PushID(label);
  ImGui::PushFont(font(Font::small));
  ImGui::AlignTextToFramePadding();
  text(label, palette::muted, Font::small);
  const float widest =
      text_width(*std::ranges::max_element(choices, {}, &std::string_view::size), Font::small);
  if (ImGui::GetContentRegionAvail().x - scaled(selector_indent) >=
      static_cast<float>(choices.size()) * (std::max(widest, target_size()) + scaled(2)))
    ImGui::SameLine(scaled(selector_indent));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {scaled(2), ImGui::GetStyle().ItemSpacing.y});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  const float width = share_of_row(static_cast<int>(choices.size()));
  std::size_t chosen = current;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (i > 0) ImGui::SameLine();
    if (toggle_button(Label("{}", choices[i]).c_str(), i == current, palette::text, width))
      chosen = i;
    if (i < areas.size()) areas[i] = Area::of_last_item();
    tooltip(tips[i]);
  }
  ImGui::PopStyleVar(2);
  ImGui::PopFont();
  ImGui::PopID();
  return chosen;
}

}  // namespace salvo
