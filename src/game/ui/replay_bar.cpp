#include "game/ui/replay_bar.hpp"

#include <algorithm>
#include <cmath>

#include "game/ui/buttons.hpp"
#include "game/ui/widgets.hpp"

namespace salvo {
namespace {

void draw_verification(const Verification& verification) {
  if (verification.has_other_physics) {
    text("Other physics: the outcome may differ", palette::muted, Font::small);
  } else if (verification.has_other_settings) {
    text("Other settings: hashes are not checked", palette::muted, Font::small);
  } else if (verification.diverged_at) {
    text(Label("Diverged at {:.1f} s", in_seconds(*verification.diverged_at)), palette::alarm,
         Font::small);
  } else {
    text("Matches the original", palette::reserved, Font::small);
  }
}

}  // namespace

void draw_replay_bar(const ReplayPlayer& player, const TimelineView& view, const GameStatus& status,
                     bool is_waiting, Ui& ui) {
  ui.dock.begin_foot("replay");
  ImGui::PushFont(font(Font::small));

  const float spacing = ImGui::GetStyle().ItemSpacing.x;
  transport_buttons(view, status, ui);
  ImGui::SameLine();
  const Label length = ImGui::GetWindowWidth() < scaled(500)
                           ? Label("s")
                           : Label("of {:.1f} s", in_seconds(player.replay().ticks));
  const float field_width = scaled(52);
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

  button_rows(
      {{"Take over (C)", WorldAction::take_over,
        player.replay().scene.level
            ? "Play on from this moment yourself. A win then earns two stars at most."
            : "Play on from this moment yourself.",
        true, !player.replay().scene.duel},
       {is_waiting ? "Back to the game (Esc)" : "Play it yourself (Esc)", Navigation::back},
       {Label("Speed: {}×###speed", status.speed).c_str(),
        SetSpeed{status.speed < 4 ? 2 * status.speed : 0.25}, "From a quarter to four times."}},
      ui.requests);
  draw_verification(player.verification());
  ImGui::PopFont();
  ui.dock.end();
}

}  // namespace salvo
