#include "game/ui/replay_bar.hpp"

#include "game/ui/widgets.hpp"

namespace salvo {
namespace {

void draw_verification(const Verification& verification) {
  if (verification.has_other_physics) {
    text("Other physics: the outcome may differ", palette::muted, Font::small);
  } else if (verification.has_other_settings) {
    text("Other settings: hashes are not checked", palette::muted, Font::small);
  } else if (verification.diverged_at) {
    text(Label("Diverged at tick {}", *verification.diverged_at), palette::alarm, Font::small);
  } else {
    text("Matches the original", palette::reserved, Font::small);
  }
}

}  // namespace

float draw_replay_bar(const ReplayPlayer& player, std::uint64_t tick,
                      std::optional<std::uint64_t> seeking_to, const GameStatus& status,
                      bool is_waiting, float free_width, Ui& ui) {
  const float width = std::max(free_width - scaled(20), scaled(420));
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, FLT_MAX});
  begin_panel("replay", {scaled(10), ImGui::GetIO().DisplaySize.y - scaled(10)}, {0, 1});
  ImGui::PushFont(font(Font::small));

  const std::uint64_t last = player.replay().ticks;
  const float button_width = scaled(52);
  const float leave_width = scaled(164);
  ImGui::SetNextItemWidth(-2 * button_width - leave_width - 3 * ImGui::GetStyle().ItemSpacing.x);
  if (const auto to = ui.numbers.slider(
          "##seek", static_cast<double>(seeking_to.value_or(tick)),
          {.low = 0, .high = static_cast<double>(last), .whole = true, .clamps = true}))
    ui.requests.emplace_back(Seek{static_cast<std::uint64_t>(*to)});
  tooltip(
      "Drag to seek, or Ctrl+click to type a tick. The arrow keys go back and forward two "
      "seconds.");
  ImGui::SameLine();
  if (ImGui::Button("Files", {button_width, 0})) ui.requests.emplace_back(AppAction::toggle_files);
  ImGui::SameLine();
  if (ImGui::Button("Help", {button_width, 0})) ui.requests.emplace_back(AppAction::toggle_help);
  ImGui::SameLine();
  if (toggle_button(is_waiting ? "Back to the game (Esc)" : "Play it yourself (Esc)", true,
                    palette::active, leave_width))
    ui.requests.emplace_back(Navigation::back);

  if (ImGui::Button(status.paused ? "Play###pause" : "Pause###pause", {scaled(64), 0}))
    ui.requests.emplace_back(WorldAction::toggle_pause);
  for (const double speed : {0.25, 0.5, 1.0, 2.0, 4.0}) {
    ImGui::SameLine(0, scaled(speed == 0.25 ? 12 : 2));
    if (toggle_button(Label("{}×", speed).c_str(), status.speed == speed, palette::text,
                      scaled(50)))
      ui.requests.emplace_back(SetSpeed{speed});
  }
  ImGui::SameLine(0, scaled(14));
  text(Label("tick {} of {}{}", fmt::group_digits(tick), fmt::group_digits(last),
             seeking_to ? ", seeking" : ""),
       palette::text, Font::small);
  if (width > scaled(760)) ImGui::SameLine(0, scaled(14));
  draw_verification(player.verification());
  ImGui::PopFont();
  const float top = ImGui::GetWindowPos().y;
  ImGui::End();
  return top;
}

}  // namespace salvo
