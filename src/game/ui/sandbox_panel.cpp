#include "game/ui/sandbox_panel.hpp"

#include <algorithm>

#include "game/ui/widgets.hpp"

namespace salvo {
namespace {

/// A row of tools, none of which is lit unless it is `tool`.
void offer_tools(const char* label, std::span<const HandTool> tools,
                 std::span<const std::string_view> labels, std::span<const std::string_view> tips,
                 HandTool tool, Requests& requests) {
  const auto lit =
      static_cast<std::size_t>(std::find(tools.begin(), tools.end(), tool) - tools.begin());
  if (const std::size_t chosen = selector(label, labels, tips, lit); chosen != lit)
    requests.emplace_back(ChooseHandTool{tools[chosen]});
}

void draw_hand_tools(HandTool tool, Requests& requests) {
  constexpr std::array<HandTool, 5> clicks{std::nullopt, HandAction::grab, HandAction::drop_box,
                                           HandAction::drop_ball, HandAction::blast};
  offer_tools("A click", clicks,
              std::to_array<std::string_view>({"fire", "grab", "box", "ball", "blast"}),
              std::to_array<std::string_view>(
                  {"Fire the cannon.", "Drag a body, and let go on the move to throw it.",
                   "Drop a box.", "Drop a ball.", "Set off a blast, which also scatters shots."}),
              tool, requests);
  constexpr std::array<HandTool, 2> pours{HandAction::pour_sand, HandAction::pour_water};
  offer_tools("Or pours", pours, std::to_array<std::string_view>({"sand", "water"}),
              std::to_array<std::string_view>(
                  {"Hold the button to pour sand, which piles up and stops shots.",
                   "Hold the button to pour water, which floats wood and sinks stone."}),
              tool, requests);
}

}  // namespace

float draw_sandbox_panel(const Simulation& simulation, HandTool tool, float top, Ui& ui) {
  ImGui::SetNextWindowSizeConstraints({scaled(330), 0}, {scaled(330), FLT_MAX});
  begin_panel("sandbox", {scaled(20), std::max(top, scaled(124))}, {0, 0});
  draw_hand_tools(tool, ui.requests);

  ImGui::PushFont(font(Font::small));
  const auto slider = [&](const char* label, float& value, float low, float high,
                          const char* unit) {
    ImGui::AlignTextToFramePadding();
    text(label, palette::muted, Font::small);
    ImGui::SameLine(scaled(76));
    ImGui::SetNextItemWidth(-scaled(76));
    // In tenths, so that zero can be hit.
    const auto moved = ui.numbers.slider(Label("##{}", label).c_str(), value, {low, high}, 10);
    if (moved) value = static_cast<float>(*moved);
    tooltip("Drag, or Ctrl+click to type.");
    ImGui::SameLine();
    text(Label("{:.4g}{}", value, unit), palette::text, Font::small);
    return moved.has_value();
  };
  if (b2Vec2 gravity = simulation.world().GetGravity();
      slider("Gravity", gravity.y, -30, 10, " m/s²"))
    ui.requests.emplace_back(Command(SetGravity{gravity}));
  if (b2Vec2 wind = simulation.shots().forces().wind(); slider("Wind", wind.x, -10, 10, " N/m"))
    ui.requests.emplace_back(Command(SetWind{wind.x}));
  auto rate = static_cast<float>(simulation.settings().rate_scale);
  if (!simulation.scene().emitters.empty() && slider("Emitters", rate, 0, 10, "×"))
    ui.requests.emplace_back(Command(SetRateScale{rate}));
  ImGui::PopFont();
  return end_panel();
}

}  // namespace salvo
