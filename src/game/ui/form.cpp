#include "game/ui/form.hpp"

#include <algorithm>
#include <cmath>

#include "flight/geometry/boxes.hpp"
#include "game/ui/widgets.hpp"
#include "support/overloaded.hpp"

namespace salvo {
namespace {

/// It stands beside the checkbox that gave the colour.
bool colour_button(std::uint32_t& colour) {
  const ImVec4 shown = ImGui::ColorConvertU32ToFloat4(packed(rgb(colour)));
  ImGui::SameLine();
  if (ImGui::ColorButton("##colour", shown, ImGuiColorEditFlags_NoTooltip, {scaled(60), 0}))
    ImGui::OpenPopup("colour");
  if (!ImGui::BeginPopup("colour")) return false;
  std::array channels{shown.x, shown.y, shown.z};
  const auto byte = [&](std::size_t i) {
    return static_cast<std::uint32_t>(std::lround(255 * channels.at(i)));
  };
  ImGui::SetNextItemWidth(scaled(200));
  const bool edited =
      ImGui::ColorPicker3("##picker", channels.data(),
                          ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoSidePreview |
                              ImGuiColorEditFlags_NoOptions);
  if (edited) colour = byte(0) << 16U | byte(1) << 8U | byte(2);
  ImGui::EndPopup();
  return edited;
}

}  // namespace

bool KeyEdit::visit(const Key& key, Value target) {
  if (key.name != name || !value.has_value()) return false;
  std::visit([&]<class T>(T* place) { *place = std::any_cast<T>(value); }, target);
  return true;
}

std::vector<std::string_view> shown_materials(std::span<const std::string_view> names) {
  std::vector<std::string_view> shown(names.begin(), names.end());
  shown.at(no_material) = "rock";
  return shown;
}

bool Form::shows(const Key& key) const {
  return key.has_field && std::ranges::count(left_out_, key.name) == 0;
}

bool Form::visit(const Key& key, Value value) {
  if (!shows(key)) return false;
  const bool edited = field(key, value);
  if (key.tip != nullptr) tooltip(key.tip);
  if (!edited) return false;
  edit_.name = key.name;
  edit_.is_there = true;
  std::visit([&](auto* place) { edit_.value = *place; }, value);
  return note(true);
}

bool Form::is_present(const Key& key, bool is_there_now) {
  if (!shows(key) || key.checkbox == nullptr || !flag(key.checkbox, is_there_now))
    return is_there_now;
  edit_.name = key.name;
  edit_.value.reset();
  return edit_.is_there = is_there_now;
}

void Form::table(const Key& key, Contents contents) {
  if (!shows(key)) return;
  ImGui::PushID(key.label);
  contents();
  ImGui::PopID();
}

bool Form::field(const Key& key, Value value) {
  return std::visit(
      Overloaded{
          [&](bool* ticked) { return flag(key.label, *ticked); },
          [&](float* one) { return number(key, *one); },
          [&](double* rate) {  // It is kept to hundredths.
            auto shown = static_cast<float>(*rate);
            if (!number(key, shown)) return false;
            *rate = std::round(100.0 * shown) / 100;
            return true;
          },
          [&](std::uint32_t* whole) {
            return key.notation == Notation::rgb ? colour_button(*whole) : count(key, *whole);
          },
          [&](std::string* text) {
            place_next(key.label);
            return text_field(key.label, *text);
          },
          [&](Choice* chosen) {
            return key.name == "material"
                       ? choice(key.label, chosen->index, shown_materials(key.choices))
                       : choice(key.label, chosen->index, key.choices);
          },
          [&](b2Vec2* both) { return pair(key.label, both->x, both->y); },
          [&](Range* range) { return pair(key.label, range->low, range->high); },
          [&](b2AABB* box) { return region(key, *box); },
          [](const auto* /*set_by_tools*/) { return false; },
      },
      value);
}

bool Form::number(const Key& key, float& value) {
  constexpr float first_finite_value = 10;
  if (bool is_infinite = std::isinf(value);
      key.notation == Notation::or_infinity && flag(key.checkbox, is_infinite)) {
    value = is_infinite ? INFINITY : first_finite_value;
    return true;
  }
  if (std::isinf(value)) return false;
  const bool edited = drag(Label("##{}", key.label), value, key.limits);
  name(key.label);
  return edited;
}

bool Form::count(const Key& key, std::uint32_t& value) {
  const NumberRule rule{.low = key.limits.low, .whole = true, .confirms = is_for_several_};
  const auto edited = ui_.numbers.drag(Label("##{}", key.label).c_str(), value, rule, 0.2F,
                                       key.limits.low, key.limits.high);
  if (edited) value = static_cast<std::uint32_t>(*edited);
  name(key.label);
  return edited.has_value();
}

bool Form::pair(const char* label, float& first, float& second) {
  const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
  ImGui::PushItemWidth((ImGui::CalcItemWidth() - gap) / 2);
  const bool first_edited = drag(Label("##{} 1", label), first);
  ImGui::SameLine(0, gap);
  const bool second_edited = drag(Label("##{} 2", label), second);
  ImGui::PopItemWidth();
  name(label);
  return first_edited || second_edited;
}

bool Form::corners(b2AABB& box) {
  const bool low_edited = pair("Low corner", box.lowerBound.x, box.lowerBound.y);
  return note(pair("High corner", box.upperBound.x, box.upperBound.y) || low_edited);
}

bool Form::region(const Key& key, b2AABB& box) {
  if (!tree_node(key.label)) return false;
  const bool edited = corners(box);
  ImGui::TreePop();
  if (edited && key.notation == Notation::any_order)
    box = box_between(box.lowerBound, box.upperBound);
  return edited;
}

bool Form::flag(const char* label, bool& value) {
  const bool edited = checkbox(label, value);
  place(label);
  return note(edited);
}

bool Form::button(const char* label) {
  const bool clicked = salvo::button(label);
  place(label);
  return note(clicked);
}

bool Form::choice(const char* label, std::size_t& index,
                  std::span<const std::string_view> choices) {
  place_next(label);
  return note(choice_field(label, index, choices, is_for_several_));
}

bool Form::drag(const Label& id, float& value, const Limits& limits) {
  const float step = std::abs(value) < 10 ? 0.01F : (std::abs(value) < 500 ? 0.25F : 10);
  const auto edited = ui_.numbers.drag(id.c_str(), value, {.confirms = is_for_several_}, step,
                                       limits.low, limits.high);
  if (edited) value = static_cast<float>(*edited);
  return edited.has_value();
}

void Form::place(const char* label) {
  ui_.areas.inspector_fields[label] = Area::of_last_item();
}

void Form::place_next(const char* label) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ui_.areas.inspector_fields[label] = {
      corner, {corner.x + ImGui::CalcItemWidth(), corner.y + ImGui::GetFrameHeight()}};
}

void Form::name(const char* label) {
  place(label);
  ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
  ImGui::TextUnformatted(label);
}

}  // namespace salvo
