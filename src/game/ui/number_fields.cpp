#include "game/ui/number_fields.hpp"

#include <algorithm>
#include <cmath>

#include "game/ui/imgui_versions.hpp"
#include "game/ui/targets.hpp"
#include "game/ui/widgets.hpp"

namespace salvo {
namespace {

constexpr ImGuiSliderFlags only_dragged =
    ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat;

Label shown_number(double value, const NumberRule& rule) {
  return rule.whole ? count_label(static_cast<std::uint64_t>(value)) : Label("{:.6g}", value);
}

bool slide(const char* id, double& value, double low, double high) {
  const bool moved = ImGui::SliderScalar(Label("{} slider", id).c_str(), ImGuiDataType_Double,
                                         &value, &low, &high, "", only_dragged);
  note_target(id);
  return moved;
}

}  // namespace

std::optional<double> NumberFields::field(const char* id, double value, const NumberRule& rule) {
  const ImGuiID key = ImGui::GetID(id);
  const auto found = typing_.find(key);
  const Label shown = shown_number(value, rule);
  std::string text = found == typing_.end() ? shown.c_str() : found->second.now;
  text_field(id, text, ImGuiInputTextFlags_AutoSelectAll);
  if (ImGui::IsItemActive()) {
    typing_.try_emplace(key, Typing{shown.c_str(), {}}).first->second.now = text;
    return std::nullopt;
  }
  if (found == typing_.end()) return std::nullopt;
  // Esc puts back the text from before.
  const bool edited = ImGui::IsItemDeactivated() && text != found->second.before;
  typing_.erase(found);
  if (!edited) return rule.confirms && imgui::enter_pressed() ? std::optional(value) : std::nullopt;
  const TypedNumber typed = read_typed_number(text, rule);
  if (!typed.value) refusal_ = fmt::format("{} It stays {}.", typed.refusal, shown.c_str());
  return typed.value;
}

std::optional<double> NumberFields::drag(const char* id, double value, const NumberRule& rule,
                                         float step, double low, double high) {
  if (wants_field(id, true)) return field(id, value, rule);
  const bool dragged =
      ImGui::DragScalar(Label("{} drag", id).c_str(), ImGuiDataType_Double, &value, step, &low,
                        &high, rule.whole ? "%.0f" : "%.6g", ImGuiSliderFlags_NoInput);
  note_target(id);
  return dragged ? std::optional(std::clamp(value, rule.low, rule.high)) : std::nullopt;
}

std::optional<double> NumberFields::slider(const char* id, double value, const NumberRule& rule,
                                           double steps_per_unit) {
  if (wants_field(id, false)) return field(id, value, rule);
  if (!slide(id, value, rule.low, rule.high)) return std::nullopt;
  return std::round(steps_per_unit * value) / steps_per_unit;
}

std::optional<double> NumberFields::count_slider(const char* id, double value,
                                                 const NumberRule& rule) {
  if (wants_field(id, false)) return field(id, value, rule);
  double position = std::log1p(value);
  if (!slide(id, position, std::log1p(rule.low), std::log1p(rule.high))) return std::nullopt;
  return std::round(std::expm1(position));
}

bool NumberFields::wants_field(const char* id, bool on_double_click) const {
  if (typing_.contains(ImGui::GetID(id))) return true;
  const bool asked = (ImGui::GetIO().KeyCtrl && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) ||
                     (on_double_click && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left));
  const ImVec2 at = ImGui::GetCursorScreenPos();
  return asked && ImGui::IsMouseHoveringRect(
                      at, {at.x + ImGui::CalcItemWidth(), at.y + ImGui::GetFrameHeight()});
}

}  // namespace salvo
