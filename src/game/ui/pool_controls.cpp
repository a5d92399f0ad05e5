#include "game/ui/pool_controls.hpp"

#include <array>
#include <cmath>
#include <string_view>

#include "game/ui/imgui_versions.hpp"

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

NumberRule size_rule(const BodyPool& pool) {
  return {.low = 0,
          .high = static_cast<double>(pool_size_limit(pool.def().strategy)),
          .whole = true,
          .clamps = true};
}

void resize(std::optional<double> size, Requests& requests) {
  if (size) requests.emplace_back(Command(ResizePool{static_cast<std::uint32_t>(*size)}));
}

}  // namespace

void draw_pool_slider(const BodyPool& pool, float width, Ui& ui) {
  ImGui::SetNextItemWidth(width);
  ImGui::PushStyleColor(ImGuiCol_SliderGrab, packed(faded(palette::active, 0.55F)));
  ImGui::PushStyleColor(ImGuiCol_SliderGrabActive, packed(faded(palette::active, 0.7F)));
  resize(ui.numbers.count_slider("##size", pool.def().size, size_rule(pool)), ui.requests);
  ImGui::PopStyleColor(2);
  const Area area = ui.areas.pool_slider = Area::of_last_item();
  tooltip(
      "Active plus reserved bodies. The pool moves to a new size over several ticks, and never "
      "takes a body from a shot in flight. Ctrl+click to type.");
  if (ImGui::IsItemActive() && imgui::is_typing()) return;
  // In the half that the handle is not in.
  const bool is_low = 2 * std::log1p(pool.def().size) < std::log1p(size_rule(pool).high);
  const Label whole("Size {}", fmt::group_digits(pool.def().size));
  const bool fits = text_width(whole, Font::small) < 0.5F * width;
  text_at(*ImGui::GetWindowDrawList(),
          {is_low ? area.high.x - scaled(6) : area.low.x + scaled(6),
           area.low.y + ImGui::GetStyle().FramePadding.y},
          is_low ? 1 : 0, fits ? whole : count_label(pool.def().size), palette::text, Font::small);
}

void draw_pool_controls(const Simulation& simulation, Ui& ui) {
  const BodyPool& pool = simulation.pool();
  ImGui::PushFont(font(Font::small));
  ImGui::AlignTextToFramePadding();
  text("Pool size", palette::muted, Font::small);
  ImGui::SameLine(scaled(selector_indent));
  ImGui::SetNextItemWidth(-FLT_MIN);
  resize(ui.numbers.field("##typed size", pool.def().size, size_rule(pool)), ui.requests);
  ui.areas.pool_field = Area::of_last_item();
  tooltip("Type a size and press Enter.");
  ImGui::PopFont();
  const Settings& settings = simulation.settings();
  choose("When empty", settings.overflow, overflow_tips, ui.areas.overflow_buttons, ui.requests);
  choose("Strategy", settings.strategy, strategy_tips, ui.areas.strategy_buttons, ui.requests);
  choose("Flight", settings.flight, flight_tips, ui.areas.flight_buttons, ui.requests);
}

}  // namespace salvo
