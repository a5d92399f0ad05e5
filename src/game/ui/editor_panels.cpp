#include "game/ui/editor_panels.hpp"

#include <algorithm>

#include "game/ui/inspector.hpp"
#include "platform/page.hpp"

namespace salvo {
namespace {

constexpr std::array<std::pair<const char*, const char*>, tool_count> tool_texts{{
    {"Select",
     "Click, Shift-click or drag to select. Drag to move; the square handle resizes and the round "
     "one turns."},
    {"Box", "Drag from corner to corner."},
    {"Circle", "Drag from the centre outward."},
    {"Polygon",
     "Click up to eight corners of a convex shape; Enter or the first corner closes it."},
    {"Tower", "Drag out the space for it to fill."},
    {"Pyramid", "Drag out its base."},
    {"Bridge", "Drag from one end to the other."},
    {"Sentry", "Click to place a target."},
    {"Hinge", "Click a body to pin it to the one under it, or to the sky."},
    {"Motor", "Click a body to drive it round that point."},
    {"Rope", "Drag from a body to another, or to the sky."},
    {"Weld", "Click where two bodies overlap."},
    {"Emitter", "Drag the way that it should fire; further is faster."},
    {"Cannon", "Click to put the cannon there."},
}};

void action_pair(const std::pair<const char*, Request>& left,
                 const std::pair<const char*, Request>& right, Requests& requests) {
  const float width = share_of_row(2);
  if (ImGui::Button(left.first, {width, 0})) requests.emplace_back(left.second);
  ImGui::SameLine();
  if (ImGui::Button(right.first, {width, 0})) requests.emplace_back(right.second);
}

void begin_side(const char* id, float x, float width) {
  ImGui::SetNextWindowSizeConstraints(
      {width, 0}, {width, std::max(ImGui::GetIO().DisplaySize.y - scaled(20), 1.0F)});
  begin_panel(id, {x, scaled(10)}, {0, 0});
}

void draw_tools(const Editor& editor, Ui& ui) {
  const float width = share_of_row(2);
  for (std::size_t i = 0; i < tool_texts.size(); ++i) {
    if (i % 2 == 1) ImGui::SameLine();
    const auto tool = static_cast<Tool>(i);
    if (toggle_button(tool_texts.at(i).first, editor.tool() == tool, palette::text, width))
      ui.requests.emplace_back(EditorChange{[tool](Editor& edited) { edited.choose(tool); }});
    ui.areas.tool_buttons.at(i) = Area::of_last_item();
  }
  ImGui::Separator();
  ImGui::PushItemWidth(scaled(96));
  Brush brush = editor.brush;
  const Materials& materials = editor.document().scene().materials;
  std::size_t chosen = materials.find(brush.material).value();
  const bool new_material = choice_field("Material", chosen, materials.names());
  brush.material = materials[static_cast<MaterialId>(chosen)].name;
  if (choice_field("Kind", brush.kind) || new_material)
    ui.requests.emplace_back(EditorChange{[brush](Editor& edited) { edited.brush = brush; }});
  ImGui::PopItemWidth();
  if (bool snap = editor.snap; ImGui::Checkbox("Snap to grid", &snap))
    ui.requests.emplace_back(EditorChange{[snap](Editor& edited) { edited.snap = snap; }});
  wrapped_text(tool_texts.at(static_cast<std::size_t>(editor.tool())).second, palette::muted,
               Font::small);
}

}  // namespace

void draw_editor_panels(const Editor& editor, std::string_view title, Ui& ui) {
  Requests& requests = ui.requests;
  const auto first_from_tools = std::ssize(requests);
  ImGui::PushFont(font(Font::small));
  begin_side("tools", scaled(10), scaled(editor_tools_width - 10));
  wrapped_text(title);
  if (toggle_button("Play (E)", true, palette::active, -FLT_MIN))
    requests.emplace_back(PlayAction::toggle_editing);
  action_pair({"New", FileAction::new_scene}, {"Open", FileAction::open_scene}, requests);
  action_pair({"Save", FileAction::save_scene}, {"Save as", FileAction::save_scene_as}, requests);
  if (platform::page != nullptr)
    action_pair({"Download", PageAction::download_scene}, {"Copy link", PageAction::copy_link},
                requests);
  action_pair({"Undo", EditAction::undo}, {"Redo", EditAction::redo}, requests);
  action_pair({"Duplicate", EditAction::duplicate}, {"Delete", EditAction::erase}, requests);
  ImGui::Separator();
  draw_tools(editor, ui);
  ImGui::End();

  const auto first_from_inspector = std::ssize(requests);
  begin_side("inspector", ImGui::GetIO().DisplaySize.x - scaled(312), scaled(302));
  const bool edited = draw_inspector(editor.document().draft(), editor.selection(), ui);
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
