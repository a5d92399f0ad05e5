#include "ui/pool_controls.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "support/text.hpp"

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
});

template <class Enum>
void choose(const char* label, Enum current, std::span<const std::string_view> tips,
            Requests& requests) {
  const auto chosen =
      static_cast<Enum>(selector(label, names<Enum>, tips, static_cast<std::size_t>(current)));
  if (chosen != current) requests.emplace_back(Command(chosen));
}

}  // namespace

std::optional<std::uint32_t> parse_pool_size(std::string_view typed, std::uint32_t limit) {
  std::string digits = lower_case(typed);
  std::erase_if(digits,
                [](char letter) { return letter == ',' || letter == ' ' || letter == '_'; });
  constexpr std::string_view minus_sign = "−";
  if (digits.starts_with(minus_sign)) digits.replace(0, minus_sign.size(), "-");
  const bool thousands = digits.ends_with('k');
  if (thousands) digits.pop_back();

  const auto value = parse_exactly<double>(digits);
  if (!value || std::isnan(*value)) return std::nullopt;
  return static_cast<std::uint32_t>(
      std::clamp<double>(std::round(*value * (thousands ? 1000 : 1)), 0, limit));
}

void PoolControls::draw(const Simulation& simulation, Requests& requests) {
  draw_size(simulation.pool(), requests);
  const Settings& settings = simulation.settings();
  choose("Overflow", settings.overflow, overflow_tips, requests);
  choose("Strategy", settings.strategy, strategy_tips, requests);
  choose("Flight", settings.flight, flight_tips, requests);
}

void PoolControls::draw_size(const BodyPool& pool, Requests& requests) {
  const std::uint32_t limit = pool_size_limit(pool.def().strategy);
  ImGui::PushFont(font(Font::small));
  ImGui::AlignTextToFramePadding();
  text("Pool size", palette::muted, Font::small);
  ImGui::SameLine(scaled(76));

  // On log(1 + size), so that 0, 1 and 2 each have room and no stretch of the slider is dead.
  float position = std::log1p(static_cast<float>(pool.def().size));
  const float end = std::log1p(static_cast<float>(limit));
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - scaled(72));
  if (ImGui::SliderFloat("##size", &position, 0, end, "",
                         ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
    const auto size =
        position >= end ? limit : static_cast<std::uint32_t>(std::lround(std::expm1(position)));
    requests.emplace_back(Command(ResizePool{size}));
  }
  slider_ = Area::of_last_item();
  tooltip(
      "Active plus reserved bodies. The pool moves to a new size over several ticks, and never "
      "takes a body from a shot in flight.");

  ImGui::SameLine(0, scaled(4));
  if (!typing_) *fmt::format_to(typed_.data(), "{}", fmt::group_digits(pool.def().size)) = '\0';
  ImGui::SetNextItemWidth(-FLT_MIN);
  ImGui::InputText("##typed size", typed_.data(), typed_.size(), ImGuiInputTextFlags_AutoSelectAll);
  typing_ = ImGui::IsItemActive();
  if (ImGui::IsItemDeactivatedAfterEdit()) {
    if (const auto size = parse_pool_size(typed_.data(), limit))
      requests.emplace_back(Command(ResizePool{*size}));
  }
  field_ = Area::of_last_item();
  tooltip("Type a size and press Enter.");
  ImGui::PopFont();
}

}  // namespace salvo
