#include "game/ui/form.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace salvo {

bool Form::number(const char* label, float& value, float low, float high) {
  const bool edited = drag(Label("##{}", label), value, {}, low, high);
  name(label);
  return edited;
}

bool Form::number(const char* label, double& value, float low, float high) {
  auto shown = static_cast<float>(value);
  if (!number(label, shown, low, high)) return false;
  value = std::round(100.0 * shown) / 100;
  return true;
}

bool Form::count(const char* label, std::uint32_t& value, std::uint32_t least) {
  const NumberRule rule{.low = static_cast<double>(least), .whole = true};
  const auto edited =
      ui_.numbers.drag(Label("##{}", label).c_str(), value, rule, 0.2F, rule.low, rule.high);
  if (edited) value = static_cast<std::uint32_t>(*edited);
  name(label);
  return note(edited.has_value());
}

bool Form::pair(const char* label, float& first, float& second, const NumberRule& rule) {
  const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
  ImGui::PushItemWidth((ImGui::CalcItemWidth() - gap) / 2);
  const bool first_edited = drag(Label("##{} 1", label), first, rule);
  ImGui::SameLine(0, gap);
  const bool second_edited = drag(Label("##{} 2", label), second, rule);
  ImGui::PopItemWidth();
  name(label);
  return first_edited || second_edited;
}

bool Form::flag(const char* label, bool& value) {
  const bool edited = ImGui::Checkbox(label, &value);
  place(label);
  return note(edited);
}

bool Form::button(const char* label) {
  const bool clicked = ImGui::Button(label);
  place(label);
  return note(clicked);
}

bool Form::choice(const char* label, std::size_t& index,
                  std::span<const std::string_view> choices) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ui_.areas.inspector_fields[label] = {
      corner, {corner.x + ImGui::CalcItemWidth(), corner.y + ImGui::GetFrameHeight()}};
  return note(choice_field(label, index, choices));
}

bool Form::colour(std::optional<std::uint32_t>& value, Colour usual) {
  const auto before = value;
  const auto packed_rgb = [](std::uint32_t r, std::uint32_t g, std::uint32_t b) {
    return r << 16U | g << 8U | b;
  };
  if (!part("Its own colour", value, packed_rgb(usual.r, usual.g, usual.b))) return value != before;
  const ImVec4 shown = ImGui::ColorConvertU32ToFloat4(packed(rgb(*value)));
  ImGui::SameLine();
  if (ImGui::ColorButton("##colour", shown, ImGuiColorEditFlags_NoTooltip, {scaled(60), 0}))
    ImGui::OpenPopup("colour");
  if (ImGui::BeginPopup("colour")) {
    std::array channels{shown.x, shown.y, shown.z};
    const auto byte = [&](std::size_t i) {
      return static_cast<std::uint32_t>(std::lround(255 * channels.at(i)));
    };
    ImGui::SetNextItemWidth(scaled(200));
    if (ImGui::ColorPicker3("##picker", channels.data(),
                            ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoSidePreview |
                                ImGuiColorEditFlags_NoOptions))
      value = packed_rgb(byte(0), byte(1), byte(2));
    ImGui::EndPopup();
  }
  return note(value != before);
}

bool Form::drag(const Label& id, float& value, const NumberRule& rule, float low, float high) {
  const float step = std::abs(value) < 10 ? 0.01F : (std::abs(value) < 500 ? 0.25F : 10);
  const auto edited = ui_.numbers.drag(id.c_str(), value, rule, step, low, high);
  if (edited) value = static_cast<float>(*edited);
  return note(edited.has_value());
}

void Form::place(const char* label) {
  ui_.areas.inspector_fields[label] = Area::of_last_item();
}

void Form::name(const char* label) {
  place(label);
  ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
  ImGui::TextUnformatted(label);
}

}  // namespace salvo
