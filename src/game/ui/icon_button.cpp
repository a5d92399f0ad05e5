#include "game/ui/icon_button.hpp"

#include "game/ui/targets.hpp"
#include "support/text.hpp"

namespace salvo {
namespace {

void draw_stroke(std::string_view stroke, ImVec2 corner, ImU32 colour) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const std::string_view form = take_until(stroke, ' ');
  const auto number = [&] {
    return scaled(static_cast<float>(parse_exactly<int>(take_until(stroke, ' ')).value()));
  };
  const auto point = [&] {
    const float x = number();
    return ImVec2(corner.x + x, corner.y + number());
  };
  if (form == "O" || form == "D") {
    const ImVec2 centre = point();
    return form == "O" ? list.AddCircle(centre, number(), colour, 0, scaled(1.6F))
                       : list.AddCircleFilled(centre, number(), colour);
  }
  while (!stroke.empty()) list.PathLineTo(point());
  form == "P" ? list.PathFillConvex(colour) : list.PathStroke(colour, 0, scaled(1.6F));
}

}  // namespace

bool icon_button(std::string_view name, const Icon& icon, bool is_chosen, float width) {
  ImGui::PushID(name.data(), name.data() + name.size());
  const bool clicked = ImGui::Button("##tool", {width, scaled(43)});
  ImGui::PopID();
  note_target(name);
  const Area area = Area::of_last_item();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (is_chosen)
    list.AddRect(area.low, area.high, packed(palette::active), scaled(4), 0, scaled(2));
  const float middle = area.low.x + area.width() / 2;
  for (std::string_view strokes = icon.strokes; !strokes.empty();)
    draw_stroke(trimmed(take_until(strokes, ';')), {middle - scaled(10), area.low.y + scaled(4)},
                packed(rgb(icon.colour)));
  text_at(list, {middle, area.low.y + scaled(26)}, 0.5F, shortened(name, width, Font::small),
          is_chosen ? palette::active : palette::text, Font::small);
  return clicked;
}

}  // namespace salvo
