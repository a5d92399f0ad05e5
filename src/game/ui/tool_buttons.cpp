#include "game/ui/tool_buttons.hpp"

#include "game/ui/icon_button.hpp"

namespace salvo {
namespace {

struct ToolFace {
  const char* name;
  Icon icon;
  const char* how_to_use;
};

using icons::metal;
using icons::timber;
constexpr std::uint32_t powered = 0xFFB547;

constexpr std::array<ToolFace, tool_count> tool_faces{{
    {"Select",
     {"P 5 2 16 11 5 16; L 10 12 13 19;", metal},
     "Click, Shift-click or drag to select. Drag or use the arrow keys to move. The square handle "
     "resizes, and the round one turns."},
    {"Box", icons::box, "Drag from corner to corner."},
    {"Circle", icons::circle, "Drag from the centre outward."},
    {"Polygon",
     {"P 10 2 18 8 15 18 5 18 2 8;", timber},
     "Click its corners. Enter or the first corner closes it."},
    {"Freehand",
     {"L 3 8 5 3 9 3 10 8 13 8 15 4 18 7 17 15 11 18 4 16 3 8;", timber},
     "Draw round the shape in one stroke. It may have hollows."},
    {"Tower",
     {"L 6 19 6 3; L 14 19 14 3; L 3 3 17 3; L 3 11 17 11;", timber},
     "Drag out the space for it to fill."},
    {"Pyramid",
     {"P 7 4 13 4 13 10 7 10; P 3 12 9 12 9 18 3 18; P 11 12 17 12 17 18 11 18;", timber},
     "Drag out its base."},
    {"Bridge",
     {"L 1 6 5 11 10 13 15 11 19 6; L 1 4 1 17; L 19 4 19 17;", timber},
     "Drag from one end to the other."},
    {"Sentry", icons::sentry,
     "Click to place a target. To make the scene a level, press Esc and tick \"A level\"."},
    {"Barrel", icons::barrel, "Click to place a barrel, which explodes when it breaks."},
    {"Pour", icons::liquid,
     "Paint with sand, water, fire or any other substance. It moves when you play."},
    {"Bucket",
     {"L 2 6 5 18 15 18 18 6; P 4 10 16 10 14 17 6 17; L 4 6 7 1 13 1 16 6;", 0x58B4F0},
     "Click in a hollow to fill it, up to the click or to its brim."},
    {"Earth", icons::earth, "Paint ground that blasts dig into."},
    {"Wall", icons::wall, "Paint ground that nothing breaks."},
    {"Dig", icons::dig, "Paint a hollow in earth or in a painted wall."},
    {"Erase", icons::erase, "Rub out all that it touches, but for plain static bodies."},
    {"Hinge",
     {"L 2 16 8 11; L 12 9 18 3; O 10 10 3;", metal},
     "Click a body to pin it. What it will be pinned to lights up."},
    {"Motor",
     {"D 10 10 3; L 16 14 10 17 4 14 3 8 7 3 13 3; P 13 0 18 5 12 7;", powered},
     "Click a body to turn it round that point. A wheel on a moving body gets grip, and the keys A "
     "and D."},
    {"Weld",
     {"L 2 4 12 4 12 13 2 13 2 4; L 8 8 18 8 18 17 8 17 8 8; D 10 10 2;", metal},
     "Click where two bodies overlap or meet."},
    {"Rope",
     {"L 2 3 4 10 8 15 13 15 18 10; D 2 3 2; D 18 10 2;", 0xE8D2A6},
     "Drag from a body to another, or to the sky. A shot can cut it."},
    {"Spring",
     {"L 0 10 3 10 5 4 8 16 11 4 14 16 16 10 20 10;", metal},
     "Drag from a body to another, or to the sky. Shorten its Length to make it pull."},
    {"Slider",
     {"L 1 10 19 10; L 1 6 1 14; L 19 6 19 14; P 5 6 12 6 12 14 5 14;", metal},
     "Drag from a body to as far as it may slide."},
    {"Piston",
     {"P 1 6 9 6 9 14 1 14; L 9 10 17 10; P 16 3 19 3 19 17 16 17;", powered},
     "Drag from a body to as far as it should be pushed."},
    {"Plate",
     {"P 4 12 16 12 16 16 4 16; L 1 17 19 17; L 10 1 10 6; P 6 5 14 5 10 10;", 0xFF6B7A},
     "Drag from where it goes to the motor, piston or emitter that it starts, or the joint that it "
     "releases."},
    {"Timer",
     {"O 10 11 7; L 10 6 10 11 14 13; L 7 1 13 1;", 0xFF6B7A},
     "Drag from where it goes to the motor, piston or emitter that it starts, or the joint that it "
     "releases."},
    {"Emitter",
     {"P 1 13 7 13 7 19 1 19; D 9 9 2; D 14 5 2; D 18 9 2;", 0x7FE3FF},
     "Drag the way that it should send marbles. Further is faster."},
    {"Thruster",
     {"P 7 1 13 1 15 10 5 10; P 7 12 13 12 10 20;", powered},
     "Drag from a body the way that it should be pushed. Further is stronger. Hold K to fire it, "
     "and I for reverse."},
    {"Cannon", icons::cannon, "Click to put the cannon there. On a moving body, it rides along."},
}};

}  // namespace

void draw_tool_buttons(Tool chosen, Ui& ui) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {scaled(3), scaled(3)});
  const int columns = fitting_in_row(56, 7);
  const float width = share_of_row(columns);
  for (std::size_t i = 0; i < tool_faces.size(); ++i) {
    if (i % static_cast<std::size_t>(columns) != 0) ImGui::SameLine();
    const auto tool = static_cast<Tool>(i);
    const ToolFace& face = tool_faces.at(i);
    if (icon_button(face.name, face.icon, tool == chosen, width))
      ui.requests.emplace_back(EditorChange{[tool](Editor& edited) { edited.choose(tool); }});
    ui.areas.tool_buttons.at(i) = Area::of_last_item();
  }
  ImGui::PopStyleVar();
}

const char* how_to_use(Tool tool) {
  return tool_faces.at(static_cast<std::size_t>(tool)).how_to_use;
}

}  // namespace salvo
