#include "game/ui/editor_panels.hpp"

#include <algorithm>

#include "game/ui/inspector.hpp"
#include "game/ui/tool_buttons.hpp"
#include "platform/page.hpp"
#include "world/scene/shipped.hpp"

namespace salvo {
namespace {

struct Action {
  const char* label;
  Request request;
  const char* tip;
  bool is_possible = true;
};

void action_row(std::initializer_list<Action> actions, Requests& requests) {
  const float width = share_of_row(static_cast<int>(actions.size()));
  for (const Action& action : actions) {
    if (&action != actions.begin()) ImGui::SameLine();
    ImGui::BeginDisabled(!action.is_possible);
    if (ImGui::Button(action.label, {width, 0})) requests.emplace_back(action.request);
    ImGui::EndDisabled();
    tooltip(action.tip);
  }
}

void draw_actions(const Editor& editor, Requests& requests) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {scaled(3), scaled(3)});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  action_row({{"New", FileAction::new_scene, "Start from flat ground."},
              {"Open", FileAction::open_scene, "Ctrl+O"},
              {"Save", FileAction::save_scene, "Ctrl+S"},
              {"Save as", FileAction::save_scene_as, "Ctrl+Shift+S"}},
             requests);
  if (platform::page != nullptr) {
    action_row({{"Download", PageAction::download_scene, "Save it as a file on this device."},
                {"Copy link", PageAction::copy_link, "An address that holds this scene (Alt+L)."}},
               requests);
  }
  const bool selects = !editor.selection().empty();
  action_row({{"Undo", EditAction::undo, "Ctrl+Z",
               editor.document().can_undo() || editor.awaits_commit() || ImGui::IsAnyItemActive()},
              {"Redo", EditAction::redo, "Ctrl+Y", editor.document().can_redo()},
              {"Copy", EditAction::copy, "Ctrl+C", selects},
              {"Paste", EditAction::paste, "Ctrl+V pastes at the pointer, in any scene.",
               editor.clipboard != nullptr}},
             requests);
  action_row(
      {{"Duplicate", EditAction::duplicate, "Ctrl+D", selects},
       {"Mirror", EditAction::mirror, "Swap left and right (Ctrl+M).", selects},
       {is_a_group(editor.document().draft(), editor.selection()) ? "Ungroup###group"
                                                                  : "Group###group",
        EditAction::group,
        "A group is selected as one (Ctrl+G). Weld bodies to make them move as one.", selects},
       {"Delete", EditAction::erase, "Delete", selects}},
      requests);
  ImGui::PopStyleVar(2);
}

void begin_side(const char* id, float x, float width) {
  ImGui::SetNextWindowSizeConstraints(
      {width, 0}, {width, std::max(ImGui::GetIO().DisplaySize.y - scaled(20), 1.0F)});
  begin_panel(id, {x, scaled(10)}, {0, 0});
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
  const bool new_material = choice_field("Material", chosen, materials.names());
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
  if (bool snap = editor.snap; ImGui::Checkbox("Snap to the grid and to surfaces", &snap))
    ui.requests.emplace_back(EditorChange{[snap](Editor& edited) { edited.snap = snap; }});
  wrapped_text(how_to_use(editor.tool()), palette::muted, Font::small);
}

}  // namespace

void draw_editor_panels(const Editor& editor, std::string_view title, bool shows_inspector,
                        Ui& ui) {
  Requests& requests = ui.requests;
  const auto first_from_tools = std::ssize(requests);
  ImGui::PushFont(font(Font::small));
  begin_side("tools", scaled(10), scaled(editor_tools_width - 10));
  wrapped_text(title);
  if (toggle_button("Play (E)", true, palette::active, -FLT_MIN))
    requests.emplace_back(PlayAction::toggle_editing);
  draw_actions(editor, requests);
  ImGui::Separator();
  draw_tools(editor, ui);
  ImGui::End();

  const auto first_from_inspector = std::ssize(requests);
  const float width = scaled(shows_inspector ? 302 : 150);
  begin_side("inspector", ImGui::GetIO().DisplaySize.x - width - scaled(10), width);
  const bool edited =
      shows_inspector && draw_inspector(editor.document().draft(), editor.selection(), ui);
  if (ImGui::Button(shows_inspector ? "Fold this away (Tab)" : "Inspector (Tab)"))
    requests.emplace_back(WorldAction::toggle_overlay);
  ImGui::End();
  ImGui::PopFont();
  // A drag, or a spell of typing, is one undo step.
  if (!ImGui::IsAnyItemActive() && (edited || editor.awaits_commit()))
    requests.emplace_back(EditorChange{&Editor::commit});
  // The click that ends some typing may be on Save or Undo, which must find the edit made.
  std::rotate(requests.begin() + first_from_tools, requests.begin() + first_from_inspector,
              requests.end());
}

}  // namespace salvo
