#include "game/ui/targets.hpp"

#include "game/ui/imgui_versions.hpp"
#include "support/json.hpp"

namespace salvo {

Surface& surface() {
  return *static_cast<Surface*>(ImGui::GetIO().UserData);
}

void note_target(std::string_view label, bool is_lit, bool is_cut) {
  Surface& state = surface();
  if (state.focus == Surface::Focus::wanted ||
      (is_lit && state.focus == Surface::Focus::on_first)) {
    imgui::focus_last_item();
    state.focus = is_lit ? Surface::Focus::settled : Surface::Focus::on_first;
  }
  const Area area = Area::of_last_item();
  const ImDrawList& list = *ImGui::GetWindowDrawList();
  state.targets.push_back({Label("{}", label), imgui::panel_name(), area,
                           area.within({list.GetClipRectMin(), list.GetClipRectMax()}), is_cut});
}

void note_dialog() {
  surface().has_dialog = true;
  if (surface().device == Device::gamepad && !imgui::has_settled_focus())
    surface().focus = Surface::Focus::wanted;
}

float target_size() {
  return surface().fit.for_fingers ? scaled(41) : 0;
}

std::string layout_as_json() {
  const auto box = [](ImVec2 low, ImVec2 high) { return Json{low.x, low.y, high.x, high.y}; };
  Json layout{
      {"text_px", em_size(Font::small)}, {"panels", Json::array()}, {"targets", Json::array()}};
  for (const imgui::Panel& panel : imgui::panels()) {
    layout["panels"].push_back(
        {{"name", panel.name}, {"box", box(panel.low, panel.high)}, {"is_cut", panel.is_cut}});
  }
  for (const Target& target : surface().targets) {
    layout["targets"].push_back({{"label", target.label.c_str()},
                                 {"panel", target.panel},
                                 {"box", box(target.area.low, target.area.high)},
                                 {"shown", box(target.shown.low, target.shown.high)},
                                 {"is_cut", target.is_cut}});
  }
  return layout.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace salvo
