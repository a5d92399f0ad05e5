#include "game/ui/replay_bar.hpp"

#include <algorithm>
#include <cmath>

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

float draw_replay_bar(const ReplayPlayer& player, const TimelineView& view,
                      const GameStatus& status, bool is_waiting, float free_width, Ui& ui) {
  const float width = std::max(free_width - scaled(20), scaled(440));
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, FLT_MAX});
  begin_panel("replay", {scaled(10), ImGui::GetIO().DisplaySize.y - scaled(10)}, {0, 1});
  ImGui::PushFont(font(Font::small));

  const float spacing = ImGui::GetStyle().ItemSpacing.x;
  transport_buttons(view, status, ui);
  ImGui::SameLine();
  const Label length("of {:.1f} s", in_seconds(player.replay().ticks));
  const float field_width = scaled(58);
  timeline_track(view,
                 ImGui::GetContentRegionAvail().x - field_width - text_width(length, Font::small) -
                     2 * spacing,
                 ui);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(field_width);
  if (const auto seconds =
          ui.numbers.field("##seconds", std::round(10 * in_seconds(view.playhead)) / 10,
                           {.low = 0, .high = in_seconds(player.replay().ticks), .clamps = true}))
    ui.requests.emplace_back(
        Seek{static_cast<std::uint64_t>(std::round(*seconds * ticks_per_second))});
  tooltip("Type a time in seconds. The arrow keys go back and forward by two.");
  ImGui::SameLine();
  text(length, palette::muted, Font::small);

  if (toggle_button("Take over (C)", true, palette::active, scaled(110)))
    ui.requests.emplace_back(WorldAction::take_over);
  tooltip(player.replay().scene.level
              ? "Play on from this moment yourself. A win then earns two stars at most."
              : "Play on from this moment yourself.");
  ImGui::SameLine();
  if (ImGui::Button(is_waiting ? "Back to the game (Esc)" : "Play it yourself (Esc)",
                    {scaled(160), 0}))
    ui.requests.emplace_back(Navigation::back);
  ImGui::SameLine();
  if (ImGui::Button("Files", {scaled(56), 0})) ui.requests.emplace_back(AppAction::toggle_files);
  ImGui::SameLine();
  if (ImGui::Button("Help", {scaled(56), 0})) ui.requests.emplace_back(AppAction::toggle_help);

  if (width > scaled(700)) ImGui::SameLine(0, scaled(14));
  for (const double speed : {0.25, 0.5, 1.0, 2.0, 4.0}) {
    if (speed > 0.25) ImGui::SameLine(0, scaled(2));
    if (toggle_button(Label("{}×", speed).c_str(), status.speed == speed, palette::text,
                      scaled(speed < 1 ? 48 : 34)))
      ui.requests.emplace_back(SetSpeed{speed});
  }
  if (width <= scaled(700) || width > scaled(930)) ImGui::SameLine(0, scaled(14));
  draw_verification(player.verification());
  ImGui::PopFont();
  const float top = ImGui::GetWindowPos().y;
  ImGui::End();
  return top;
}

}  // namespace salvo
