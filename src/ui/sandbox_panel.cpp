#include "ui/sandbox_panel.hpp"

#include "ui/widgets.hpp"

namespace salvo {

void draw_sandbox_panel(const Simulation& simulation, HandTool& tool, Requests& requests) {
  constexpr std::array<HandTool, 5> tools{std::nullopt, Meddling::grab, Meddling::drop_box,
                                          Meddling::drop_ball, Meddling::blast};
  constexpr auto labels = std::to_array<std::string_view>({"fire", "grab", "box", "ball", "blast"});
  constexpr auto tips = std::to_array<std::string_view>(
      {"Fire the cannon.", "Drag a body, and let go on the move to throw it.", "Drop a box.",
       "Drop a ball.", "Set off a blast, which also scatters shots."});
  ImGui::SetNextWindowSizeConstraints({scaled(330), 0}, {scaled(330), FLT_MAX});
  begin_panel("sandbox", {scaled(20), scaled(124)}, {0, 0});
  tool = tools.at(selector(
      "A click", labels, tips,
      static_cast<std::size_t>(std::find(tools.begin(), tools.end(), tool) - tools.begin())));

  ImGui::PushFont(font(Font::small));
  const auto slider = [](const char* label, float& value, float low, float high, const char* unit) {
    ImGui::AlignTextToFramePadding();
    text(label, palette::muted, Font::small);
    ImGui::SameLine(scaled(76));
    ImGui::SetNextItemWidth(-scaled(76));
    const bool moved =
        ImGui::SliderFloat(Label("##{}", label).c_str(), &value, low, high, "",
                           ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    if (moved) value = std::round(10 * value) / 10;  // So that zero can be hit.
    ImGui::SameLine();
    text(Label("{:.1f}{}", value, unit), palette::text, Font::small);
    return moved;
  };
  const auto meddle = [&](Meddling what, b2Vec2 value) {
    requests.emplace_back(Command(Meddle{what, value}));
  };
  if (b2Vec2 gravity = simulation.world().GetGravity();
      slider("Gravity", gravity.y, -30, 10, " m/s²"))
    meddle(Meddling::gravity, gravity);
  if (b2Vec2 wind = simulation.shots().wind(); slider("Wind", wind.x, -10, 10, " N/m"))
    meddle(Meddling::wind, wind);
  auto rate = static_cast<float>(simulation.settings().rate_scale);
  if (!simulation.scene().emitters.empty() && slider("Emitters", rate, 0, 10, "×"))
    meddle(Meddling::rate, {rate, 0});
  ImGui::PopFont();
  ImGui::End();
}

}  // namespace salvo
