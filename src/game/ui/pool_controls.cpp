#include "game/ui/pool_controls.hpp"

#include <array>
#include <string_view>

namespace salvo {
namespace {

constexpr auto overflow_tips = std::to_array<std::string_view>({
    "With no body in reserve, make one more, so the pool grows to meet demand.",
    "With no body in reserve, refuse the shot.",
    "With no body in reserve, end the shot that has held one longest and take its body.",
});
constexpr auto strategy_tips = std::to_array<std::string_view>({
    "A released body is disabled, which takes it out of collision, and parked off-screen.",
    "No pooling: a body is created for each shot and destroyed after it.",
    "A released body stays enabled with its collision filter off, asleep on a grid.",
    "The usual tutorial recipe: filter off, awake, all on one spot, and so slow that it is limited "
    "to 2,000.",
});
constexpr auto flight_tips = std::to_array<std::string_view>({
    "Each shot holds a pooled body from firing to its end.",
    "Shots fly the same path with no body, and borrow one only near something they may hit.",
    "Shots never have a body. Salvo solves their contacts, so that a great many can roll, pile up "
    "and push things.",
});

template <class Enum>
void choose(const char* label, Enum current, std::span<const std::string_view> tips,
            std::span<Area> areas, Requests& requests) {
  const auto chosen = static_cast<Enum>(
      selector(label, names<Enum>, tips, static_cast<std::size_t>(current), areas));
  if (chosen != current) requests.emplace_back(Command(chosen));
}

void draw_pool_size(const BodyPool& pool, Ui& ui) {
  const NumberRule rule{.low = 0,
                        .high = static_cast<double>(pool_size_limit(pool.def().strategy)),
                        .whole = true,
                        .clamps = true};
  const auto resize = [&](std::optional<double> size) {
    if (size) ui.requests.emplace_back(Command(ResizePool{static_cast<std::uint32_t>(*size)}));
  };
  ImGui::PushFont(font(Font::small));
  ImGui::AlignTextToFramePadding();
  text("Pool size", palette::muted, Font::small);
  ImGui::SameLine(scaled(selector_indent));

  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - scaled(72));
  resize(ui.numbers.count_slider("##size", pool.def().size, rule));
  ui.areas.pool_slider = Area::of_last_item();
  tooltip(
      "Active plus reserved bodies. The pool moves to a new size over several ticks, and never "
      "takes a body from a shot in flight.");

  ImGui::SameLine(0, scaled(4));
  ImGui::SetNextItemWidth(-FLT_MIN);
  resize(ui.numbers.field("##typed size", pool.def().size, rule));
  ui.areas.pool_field = Area::of_last_item();
  tooltip("Type a size and press Enter.");
  ImGui::PopFont();
}

}  // namespace

void draw_pool_controls(const Simulation& simulation, Ui& ui) {
  draw_pool_size(simulation.pool(), ui);
  choose("When empty", simulation.settings().overflow, overflow_tips, ui.areas.overflow_buttons,
         ui.requests);
}

void draw_further_pool_controls(const Simulation& simulation, Ui& ui) {
  const Settings& settings = simulation.settings();
  choose("Strategy", settings.strategy, strategy_tips, ui.areas.strategy_buttons, ui.requests);
  choose("Flight", settings.flight, flight_tips, ui.areas.flight_buttons, ui.requests);
}

}  // namespace salvo
