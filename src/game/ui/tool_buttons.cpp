#include "game/ui/tool_buttons.hpp"

#include <sstream>
#include <vector>

namespace salvo {
namespace {

constexpr int tools_in_a_row = 4;

struct ToolFace {
  const char* name;
  /// Strokes on a square of 20 units, with y down. Each is a letter, its numbers and a semicolon: L
  /// is a line through points, P a filled convex polygon, and O and D a ring and a disc.
  const char* icon;
  std::uint32_t colour;
  const char* how_to_use;
};

constexpr std::uint32_t timber = 0xE6AC6E;
constexpr std::uint32_t metal = 0xC9D2F0;
constexpr std::uint32_t powered = 0xFFB547;

constexpr std::array<ToolFace, tool_count> tool_faces{{
    {"Select", "P 5 2 16 11 5 16; L 10 12 13 19;", metal,
     "Click, Shift-click or drag to select. Drag or use the arrow keys to move. The square handle "
     "resizes, and the round one turns."},
    {"Box", "P 3 4 17 4 17 16 3 16;", timber, "Drag from corner to corner."},
    {"Circle", "D 10 10 8;", timber, "Drag from the centre outward."},
    {"Polygon", "P 10 2 18 8 15 18 5 18 2 8;", timber,
     "Click its corners. Enter or the first corner closes it."},
    {"Freehand", "L 3 8 5 3 9 3 10 8 13 8 15 4 18 7 17 15 11 18 4 16 3 8;", timber,
     "Draw round the shape in one stroke. It may have hollows."},
    {"Tower", "L 6 19 6 3; L 14 19 14 3; L 3 3 17 3; L 3 11 17 11;", timber,
     "Drag out the space for it to fill."},
    {"Pyramid", "P 7 4 13 4 13 10 7 10; P 3 12 9 12 9 18 3 18; P 11 12 17 12 17 18 11 18;", timber,
     "Drag out its base."},
    {"Bridge", "L 1 6 5 11 10 13 15 11 19 6; L 1 4 1 17; L 19 4 19 17;", timber,
     "Drag from one end to the other."},
    {"Sentry", "L 3 3 17 3 17 17 3 17 3 3; O 10 10 4; D 10 10 2;", 0x6BE8A4,
     "Click to place a target. To make the scene a level, press Esc and tick \"A level\"."},
    {"Barrel", "P 5 2 15 2 16 6 4 6; P 4 8 16 8 16 12 4 12; P 4 14 16 14 15 18 5 18;", 0xF2564B,
     "Click to place a barrel, which explodes when it breaks."},
    {"Sand", "P 1 18 8 9 12 9 19 18; D 10 5 1; D 9 2 1;", 0xE6C27A,
     "Paint with it. It falls when you play."},
    {"Water", "P 10 1 15 11 5 11; D 10 13 5;", 0x58B4F0, "Paint with it. It flows when you play."},
    {"Hinge", "L 2 16 8 11; L 12 9 18 3; O 10 10 3;", metal,
     "Click a body to pin it. What it will be pinned to lights up."},
    {"Motor", "D 10 10 3; L 16 14 10 17 4 14 3 8 7 3 13 3; P 13 0 18 5 12 7;", powered,
     "Click a body to turn it round that point. A wheel on a moving body gets grip, and the keys A "
     "and D."},
    {"Weld", "L 2 4 12 4 12 13 2 13 2 4; L 8 8 18 8 18 17 8 17 8 8; D 10 10 2;", metal,
     "Click where two bodies overlap or meet."},
    {"Rope", "L 2 3 4 10 8 15 13 15 18 10; D 2 3 2; D 18 10 2;", 0xE8D2A6,
     "Drag from a body to another, or to the sky. A shot can cut it."},
    {"Spring", "L 0 10 3 10 5 4 8 16 11 4 14 16 16 10 20 10;", metal,
     "Drag from a body to another, or to the sky. Shorten its Length to make it pull."},
    {"Slider", "L 1 10 19 10; L 1 6 1 14; L 19 6 19 14; P 5 6 12 6 12 14 5 14;", metal,
     "Drag from a body to as far as it may slide."},
    {"Piston", "P 1 6 9 6 9 14 1 14; L 9 10 17 10; P 16 3 19 3 19 17 16 17;", powered,
     "Drag from a body to as far as it should be pushed."},
    {"Plate", "P 4 12 16 12 16 16 4 16; L 1 17 19 17; L 10 1 10 6; P 6 5 14 5 10 10;", 0xFF6B7A,
     "Drag from where it goes to the motor, piston or emitter that it starts, or the joint that it "
     "releases."},
    {"Timer", "O 10 11 7; L 10 6 10 11 14 13; L 7 1 13 1;", 0xFF6B7A,
     "Drag from where it goes to the motor, piston or emitter that it starts, or the joint that it "
     "releases."},
    {"Emitter", "P 1 13 7 13 7 19 1 19; D 9 9 2; D 14 5 2; D 18 9 2;", 0x7FE3FF,
     "Drag the way that it should send marbles. Further is faster."},
    {"Cannon", "D 6 13 5; P 5 9 16 3 19 8 8 15;", metal,
     "Click to put the cannon there. On a moving body, it rides along."},
}};

void draw_icon(const ToolFace& face, ImVec2 corner, float unit, ImU32 colour) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  std::istringstream strokes(face.icon);
  for (char form = 0; strokes >> form;) {
    std::vector<float> numbers;
    for (int number = 0; strokes >> number;) numbers.push_back(unit * static_cast<float>(number));
    strokes.clear();
    strokes.ignore();
    const auto point = [&](std::size_t i) {
      return ImVec2(corner.x + numbers[i], corner.y + numbers[i + 1]);
    };
    if (form == 'O') list.AddCircle(point(0), numbers[2], colour, 0, 1.6F * unit);
    if (form == 'D') list.AddCircleFilled(point(0), numbers[2], colour);
    if (form == 'O' || form == 'D') continue;
    for (std::size_t i = 0; i < numbers.size(); i += 2) list.PathLineTo(point(i));
    form == 'P' ? list.PathFillConvex(colour) : list.PathStroke(colour, 0, 1.6F * unit);
  }
}

}  // namespace

void draw_tool_buttons(Tool chosen, Ui& ui) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {scaled(3), scaled(3)});
  const ImVec2 size(share_of_row(tools_in_a_row), scaled(43));
  for (std::size_t i = 0; i < tool_faces.size(); ++i) {
    if (i % tools_in_a_row != 0) ImGui::SameLine();
    const auto tool = static_cast<Tool>(i);
    const ToolFace& face = tool_faces.at(i);
    if (ImGui::Button(Label("##{}", face.name).c_str(), size))
      ui.requests.emplace_back(EditorChange{[tool](Editor& edited) { edited.choose(tool); }});
    const Area area = ui.areas.tool_buttons.at(i) = Area::of_last_item();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (tool == chosen)
      list.AddRect(area.low, area.high, packed(palette::active), scaled(4), 0, scaled(2));
    const float middle = area.low.x + area.width() / 2;
    draw_icon(face, {middle - scaled(10), area.low.y + scaled(4)}, scaled(1),
              packed(rgb(face.colour)));
    text_at(list, {middle, area.low.y + scaled(26)}, 0.5F, face.name,
            tool == chosen ? palette::active : palette::text, Font::small);
  }
  ImGui::PopStyleVar();
}

const char* how_to_use(Tool tool) {
  return tool_faces.at(static_cast<std::size_t>(tool)).how_to_use;
}

}  // namespace salvo
