#include "game/ui/sandbox_panel.hpp"

#include <algorithm>

#include "game/ui/gizmo_pen.hpp"
#include "game/ui/gizmos.hpp"
#include "game/ui/icon_button.hpp"
#include "game/ui/widgets.hpp"
#include "world/scene/shipped.hpp"

namespace salvo {
namespace {

struct HandToolFace {
  std::optional<HandAction> action;
  const char* name;
  Icon icon;
  const char* tip;
};

constexpr auto hand_tool_faces = std::to_array<HandToolFace>({
    {HandAction::paint_earth, "Earth", icons::earth, "Paint ground that blasts dig into."},
    {HandAction::paint_wall, "Wall", icons::wall, "Paint ground that nothing breaks."},
    {HandAction::dig, "Dig", icons::dig, "Dig through earth. What you cut free falls."},
    {HandAction::erase, "Erase", icons::erase,
     "Rub out bodies, ropes, substances, earth and walls."},
    {HandAction::light,
     "Light",
     {"L 3 19 11 10; D 13 7 4; P 16 0 17 7 10 5;", 0xFFB547},
     "Set light to wood, rope, oil and barrels."},
    {HandAction::blast,
     "Blast",
     {"P 10 0 14 12 6 12; P 10 20 6 8 14 8; P 0 10 12 6 12 14; P 20 10 8 14 8 6; L 4 4 16 16; L 16 "
      "4 4 16;",
      0xFFE3A6},
     "Set off a blast, which also scatters shots."},
    {HandAction::drop_box, "Box", icons::box, "Drop a wooden box."},
    {HandAction::drop_ball, "Ball", icons::circle, "Drop a wooden ball."},
    {HandAction::drop_plank, "Plank", {"P 0 8 20 8 20 13 0 13;", icons::timber}, "Drop a plank."},
    {HandAction::drop_barrel, "Barrel", icons::barrel,
     "Drop a barrel, which explodes when it breaks or burns."},
    {HandAction::drop_sentry, "Sentry", icons::sentry, "Drop a sentry."},
    {HandAction::grab,
     "Grab",
     {"P 5 10 16 10 15 19 7 19; L 6 10 6 4; L 9 10 9 2; L 12 10 12 2; L 15 10 15 4; L 6 16 2 11;",
      icons::metal},
     "Drag a body, and let go on the move to throw it."},
    {std::nullopt, "Shoot", icons::cannon, "Fire the cannon."},
});

Icon icon_of(const ProjectileDef& substance) {
  Icon icon{"P 1 18 8 9 12 9 19 18; D 10 5 1; D 9 2 1;", 0};
  if (substance.liquid) icon = icons::liquid;
  if (substance.gas) icon.strokes = "D 6 13 4; D 11 9 5; D 15 13 4; P 6 13 15 13 15 17 6 17;";
  if (substance.flames_per_second > 0 || (substance.gas && substance.heat > 0)) icon = icons::flame;
  // Dark ones would be lost on the button.
  const Colour colour =
      blend(rgb(substance.colour.value_or(usual_liquid_colour)), palette::white, 0.18F);
  icon.colour = std::uint32_t{colour.r} << 16U | std::uint32_t{colour.g} << 8U | colour.b;
  return icon;
}

void draw_hand_tools(const Scene& scene, std::span<const std::string> substances,
                     const HandTool& chosen, Ui& ui) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {scaled(3), scaled(3)});
  const int columns = fitting_in_row(50, 8);
  const float width = share_of_row(columns);
  int count = 0;
  const auto offer = [&](const HandTool& tool, std::string_view name, const Icon& icon,
                         std::string_view tip) {
    if (count++ % columns != 0) ImGui::SameLine();
    if (icon_button(name, icon, tool == chosen, width))
      ui.requests.emplace_back(ChooseHandTool{tool});
    tooltip(tip);
  };
  for (const HandToolFace& face : hand_tool_faces)
    offer(face.action ? HandTool(*face.action) : std::nullopt, face.name, face.icon, face.tip);
  ImGui::PushID("substances");
  for (std::size_t i = 0; i < substances.size(); ++i) {
    const std::string_view name = substances[i];
    want_letters(name);
    const char first = name.empty() ? ' ' : name[0];
    offer(Substance{static_cast<std::uint8_t>(i)},
          Label("{}{}", first >= 'a' && first <= 'z' ? static_cast<char>(first - 'a' + 'A') : first,
                name.substr(name.empty() ? 0 : 1)),
          icon_of(*definition_of(scene, name)), Label("Hold the button to pour {}.", name));
  }
  ImGui::PopID();
  ImGui::PopStyleVar();
}

}  // namespace

void draw_sandbox_panel(const Simulation& simulation, const Palette& chosen, Ui& ui) {
  ui.dock.begin_side("sandbox", 250, Dock::Side::left);
  draw_hand_tools(simulation.scene(), chosen.substances, chosen.tool, ui);

  ImGui::PushFont(font(Font::small));
  const auto slider = [&](const char* label, float& value, float low, float high,
                          const char* unit) {
    ImGui::AlignTextToFramePadding();
    text(label, palette::muted, Font::small);
    ImGui::SameLine(scaled(70));
    ImGui::SetNextItemWidth(-scaled(70));
    // In tenths, so that zero can be hit.
    const auto moved = ui.numbers.slider(Label("##{}", label).c_str(), value, {low, high}, 10);
    if (moved) value = static_cast<float>(*moved);
    tooltip("Drag, or Ctrl+click to type.");
    ImGui::SameLine();
    text(Label("{:.4g}{}", value, unit), palette::text, Font::small);
    return moved.has_value();
  };
  if (float width_m = chosen.brush_width_m;
      slider("Brush", width_m, SetBrush::widths_m.low, SetBrush::widths_m.high, " m"))
    ui.requests.emplace_back(ChooseBrushWidth{width_m});
  if (b2Vec2 gravity = simulation.world().GetGravity();
      slider("Gravity", gravity.y, -30, 10, " m/s²"))
    ui.requests.emplace_back(Command(SetGravity{gravity}));
  if (b2Vec2 wind = simulation.shots().forces().wind(); slider("Wind", wind.x, -10, 10, " N/m"))
    ui.requests.emplace_back(Command(SetWind{wind.x}));
  auto rate = static_cast<float>(simulation.settings().rate_scale);
  if (!simulation.scene().emitters.empty() && slider("Emitters", rate, 0, 10, "×"))
    ui.requests.emplace_back(Command(SetRateScale{rate}));
  ImGui::PopFont();
  ui.dock.end();
}

void draw_brush(const Palette& chosen, const Camera& camera) {
  const auto place = pointed_place(camera);
  if (!place || !chosen.tool) return;
  const auto* action = std::get_if<HandAction>(&*chosen.tool);
  if (action == nullptr || is_stroke(*action))
    Pen(camera).ring(*place, chosen.brush_width_m / 2 * camera.scale(), faded(palette::text, 0.7F));
}

}  // namespace salvo
