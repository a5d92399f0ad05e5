#include "game/ui/editor_panels.hpp"

#include <algorithm>

#include "game/ui/form.hpp"
#include "game/ui/inspector.hpp"
#include "game/ui/navigation.hpp"
#include "game/ui/tool_buttons.hpp"
#include "platform/page.hpp"
#include "world/scene/shipped.hpp"

namespace salvo {
namespace {

void draw_actions(const Editor& editor, Requests& requests) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {scaled(3), scaled(3)});
  button_rows({{"New", FileAction::new_scene, "Start from flat ground."},
               {"Open", FileAction::open_scene, "Ctrl+O"},
               {"Save", FileAction::save_scene, "Ctrl+S"},
               {"Save as", FileAction::save_scene_as, "Ctrl+Shift+S"}},
              requests);
  if (platform::page != nullptr) {
    button_rows({{"Download", PageAction::download_scene, "Save it as a file on this device."},
                 {"Copy link", PageAction::copy_link, "An address that holds this scene (Alt+L)."}},
                requests);
  }
  const bool selects = !editor.selection().empty();
  button_rows({{"Undo", EditAction::undo, "Ctrl+Z", false, true,
                editor.document().can_undo() || editor.awaits_commit() || ImGui::IsAnyItemActive()},
               {"Redo", EditAction::redo, "Ctrl+Y", false, true, editor.document().can_redo()},
               {"Copy", EditAction::copy, "Ctrl+C", false, true, selects},
               {"Paste", EditAction::paste, "Ctrl+V pastes at the pointer, in any scene.", false,
                true, editor.clipboard != nullptr}},
              requests);
  button_rows(
      {{"Duplicate", EditAction::duplicate, "Ctrl+D", false, true, selects},
       {"Mirror", EditAction::mirror, "Swap left and right (Ctrl+M).", false, true, selects},
       {is_a_group(editor.document().draft(), editor.selection()) ? "Ungroup###group"
                                                                  : "Group###group",
        EditAction::group,
        "A group is selected as one (Ctrl+G). Weld bodies to make them move as one.", false, true,
        selects},
       {"Delete", EditAction::erase, "Delete", false, true, selects}},
      requests);
  ImGui::PopStyleVar();
}

bool leave_row() {
  ImGui::Dummy({0, ImGui::GetFrameHeight()});
  return false;
}

bool change_width(Brush& brush, Ui& ui) {
  const auto width_m =
      ui.numbers.slider("##width", brush.width_m, {0.5, SetBrush::widths_m.high}, 2);
  if (width_m) brush.width_m = static_cast<float>(*width_m);
  ImGui::SameLine();
  text(Label("Brush: {} m wide", brush.width_m), palette::text, Font::small);
  return width_m.has_value();
}

bool change_substance(Brush& brush, const Scene& scene) {
  const std::vector<std::string_view> all = pourable_names(scene);
  std::size_t chosen =
      static_cast<std::size_t>(std::ranges::find(all, brush.substance) - all.begin()) % all.size();
  const bool is_new = choice_field("Substance", chosen, all) || all[chosen] != brush.substance;
  brush.substance = all[chosen];
  return is_new;
}

bool change_brush(Brush& brush, const Editor& editor, Ui& ui) {
  const bool pours = editor.tool() == Tool::pour || editor.tool() == Tool::bucket;
  if (pours || has_width(editor.tool())) {
    // Always two rows, so that what is below stays where it is.
    const bool has_new_width = has_width(editor.tool()) ? change_width(brush, ui) : leave_row();
    return (pours ? change_substance(brush, editor.document().draft()) : leave_row()) ||
           has_new_width;
  }
  const Materials& materials = editor.document().scene().materials;
  std::size_t chosen = materials.find(brush.material).value_or(no_material);
  const bool new_material = choice_field("Material", chosen, shown_materials(materials.names()));
  brush.material = materials[static_cast<MaterialId>(chosen)].name;
  constexpr auto tips = std::to_array<std::string_view>(
      {"New bodies stay where they are put.", "New bodies fall, roll and can be joined."});
  brush.kind = static_cast<BodyKind>(
      selector("Kind", names<BodyKind>, tips, static_cast<std::size_t>(brush.kind)));
  return new_material || brush.kind != editor.brush.kind;
}

void draw_tools(const Editor& editor, Ui& ui) {
  draw_tool_buttons(editor.tool(), ui);
  ImGui::Separator();
  ImGui::PushItemWidth(scaled(120));
  if (Brush brush = editor.brush; change_brush(brush, editor, ui))
    ui.requests.emplace_back(EditorChange{[brush](Editor& edited) { edited.brush = brush; }});
  ImGui::PopItemWidth();
  if (bool snap = editor.snap; checkbox("Snap to the grid and to surfaces", snap))
    ui.requests.emplace_back(EditorChange{[snap](Editor& edited) { edited.snap = snap; }});
  wrapped_text(how_to_use(editor.tool()), palette::muted, Font::small);
}

}  // namespace

void draw_editor_panels(const Editor& editor, std::string_view title, bool shows_inspector,
                        Ui& ui) {
  Requests& requests = ui.requests;
  const auto first_from_tools = std::ssize(requests);
  ImGui::PushFont(font(Font::small));
  Area bar = ui.dock.take_top(bar_height());
  if (bar.width() > 1.5F * places_bar_width()) bar.high.x = bar.low.x + places_bar_width();
  draw_places_bar(bar, Place::build, false, requests);
  const auto draw_play_button = [&](const char* other) {
    button_rows({{"Play (E)", PlayAction::toggle_editing, nullptr, true},
                 {other, WorldAction::toggle_overlay, nullptr, false, is_compact()}},
                requests);
  };
  // A small window has room for the tools or the inspector.
  if (!is_compact() || !shows_inspector) {
    ui.dock.begin_side("tools", is_compact() ? 280 : 330, Dock::Side::left);
    wrapped_text(title);
    draw_play_button("Inspector (Tab)");
    if (!is_compact()) draw_actions(editor, requests);
    ImGui::Separator();
    draw_tools(editor, ui);
    if (is_compact()) draw_actions(editor, requests);
    ui.dock.end();
  }

  const auto first_from_inspector = std::ssize(requests);
  bool edited = false;
  if (shows_inspector) {
    ui.dock.begin_side("inspector", 310, is_compact() ? Dock::Side::left : Dock::Side::right);
    if (is_compact()) draw_play_button("Tools (Tab)");
    edited = draw_inspector(editor.document().draft(), editor.selection(), ui);
    if (!is_compact() && button("Fold this away (Tab)"))
      requests.emplace_back(WorldAction::toggle_overlay);
    ui.dock.end();
  } else if (!is_compact()) {
    const Area& room = ui.dock.room();
    begin_bar("inspector",
              {{room.high.x - scaled(150), room.low.y}, {room.high.x, room.low.y + bar_height()}});
    if (button("Inspector (Tab)", -FLT_MIN)) requests.emplace_back(WorldAction::toggle_overlay);
    ImGui::End();
  }
  ImGui::PopFont();
  // A drag, or a spell of typing, is one undo step.
  if (!ImGui::IsAnyItemActive() && (edited || editor.awaits_commit()))
    requests.emplace_back(EditorChange{&Editor::commit});
  // The click that ends some typing may be on Save or Undo, which must find the edit made.
  std::rotate(requests.begin() + first_from_tools, requests.begin() + first_from_inspector,
              requests.end());
}

}  // namespace salvo
