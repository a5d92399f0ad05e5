#include "game/ui/hud.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "game/render/backdrop.hpp"
#include "game/ui/buttons.hpp"
#include "game/ui/dock.hpp"
#include "game/ui/duel_hud.hpp"
#include "game/ui/level_panels.hpp"
#include "game/ui/overlay.hpp"
#include "game/ui/targets.hpp"
#include "game/ui/widgets.hpp"

namespace salvo {
namespace {

std::string_view parking_caption(Strategy strategy) {
  switch (strategy) {
    case Strategy::park:
      return "Parking lot: blue bodies are disabled and waiting; rings are the places of those in "
             "play";
    case Strategy::none:
      return "Parking lot: empty, because this strategy destroys each released body";
    case Strategy::filter:
      return "Parking lot: blue bodies are enabled but asleep, with their filters off";
    case Strategy::stacked: return "Parking lot: every reserved body is awake on the one blue spot";
  }
  return {};
}

void draw_state_of_time(const GameStatus& status) {
  if (status.rewinding_pace > 0) {
    text(status.rewinding_pace > 1 ? Label("Rewinding, {}×", status.rewinding_pace)
                                   : Label("Rewinding"),
         palette::past);
  } else if (status.in_past) {
    text(status.paused ? "In the past" : "Playing as it was", palette::past);
  } else if (status.watching && status.at_end) {
    text("The end of the replay", palette::active);
  } else if (status.paused) {
    text(
        surface().device == Device::mouse ? "Paused: Space goes on, and “.” is one tick" : "Paused",
        palette::active);
  } else if (status.in_second_pass) {
    text("The same input, with the new pool. Rewind to cancel", palette::reserved);
  }
  if (status.speed < 1) text("Slow motion", palette::active);
  if (status.speed == fast_forward_speed) text("Fast-forward", palette::active);
  if (status.real_time_ratio < 0.95 && !status.paused)
    text(Label("Too busy to keep up: time runs at {:.0f}%", 100 * status.real_time_ratio),
         status.real_time_ratio < 0.7 ? palette::alarm : palette::muted, Font::small);
}

/// Text goes straight on the world, until a bright crowd of shots would drown it.
float caption_background_alpha(const Simulation& simulation) {
  // So many grains may make a bright pile that reaches behind the text.
  constexpr float grains_in_a_pile = 12'000;
  const float piled = static_cast<float>(simulation.shots().grains().size()) / grains_in_a_pile;
  return 0.8F * std::max(night_for(simulation.shots()), std::clamp(piled - 0.5F, 0.0F, 1.0F));
}

void draw_scene_caption(const Simulation& simulation, const GameStatus& status, float width) {
  const std::string& name = simulation.scene().name;
  const Label title = status.level_number > 0 ? Label("{}  {:.48}", status.level_number, name)
                                              : Label("{:.48}", name);
  const Font size = is_compact() ? Font::small : Font::body;
  text(shortened(title, width, Font::heading), palette::text,
       is_compact() ? Font::body : Font::heading);
  if (status.shows_parking_lot) return;
  const LevelState* level = simulation.level();
  const bool has_begun = simulation.cannon().rounds_fired() > 0;
  if (level != nullptr) draw_goals(simulation, has_begun && is_compact());
  if (level != nullptr && level->accepts_fire() && simulation.cannon().out_of_ammo())
    text("That was the last round.", palette::flame, size);
  if (has_begun) return;
  if (level != nullptr && status.shows_hint && !level->def().hint.empty()) {
    text(level->def().hint, palette::flame, size);
  } else if (!simulation.scene().about.empty()) {
    text(simulation.scene().about, palette::text, size);
  }
}

/// A tank can be hurt in several ways at once, and each gets a line above the last.
b2Vec2 above_all(std::span<const b2Vec2> labels, b2Vec2 point) {
  for (const b2Vec2 label : labels) {
    if (std::abs(label.x - point.x) < scaled(120))
      point.y = std::min(point.y, label.y - scaled(22));
  }
  return point;
}

}  // namespace

float draw_caption(const Simulation& simulation, const GameStatus& status, const Area& room) {
  if (room.height() < scaled(90) || room.width() < scaled(180)) return room.low.y;
  const float width = std::min(room.width() - scaled(20), scaled(is_compact() ? 330 : 400));
  ImGui::SetNextWindowBgAlpha(
      std::max(caption_background_alpha(simulation), is_compact() ? 0.45F : 0));
  ImGui::SetNextWindowSizeConstraints({0, 0}, {room.width(), room.height()});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {scaled(8), scaled(3)});
  begin_panel("caption", room.low, {0, 0},
              ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar);
  ImGui::PopStyleVar(2);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {scaled(6), scaled(3)});
  ImGui::PushTextWrapPos(width);
  simulation.duel() != nullptr ? draw_duel_caption(simulation, status)
                               : draw_scene_caption(simulation, status, width);
  if (status.preferences.muted) text("Muted", palette::muted, Font::small);
  if (simulation.duel() == nullptr || !status.in_past) draw_state_of_time(status);
  if (status.shows_parking_lot)
    text(parking_caption(simulation.settings().strategy), palette::reserved, Font::small);
  draw_pool_caption(simulation, status);
  ImGui::PopTextWrapPos();
  ImGui::PopStyleVar();
  return end_panel();
}

float draw_view_button(const GameStatus& status, const Area& room, Requests& requests) {
  if ((status.is_framed && !status.shows_parking_lot) || room.height() < bar_height()) return 0;
  const float width = scaled(surface().fit.for_fingers ? 96 : 150);
  ImGui::PushFont(font(Font::small));
  begin_bar("view", {{room.high.x - width, room.low.y}, {room.high.x, room.low.y + bar_height()}},
            ImGuiWindowFlags_NoBackground);
  if (button("Reset view (Home)", -FLT_MIN)) requests.emplace_back(AppAction::reset_view);
  ImGui::End();
  ImGui::PopFont();
  return width;
}

void draw_notice(std::string_view warning, const Notice& notice, const Area& room) {
  if (warning.empty() && notice.seconds_left <= 0) return;
  // As a tooltip, which is the one kind of window that shows above every panel.
  ImGui::SetNextWindowBgAlpha(1);
  begin_panel("notice", {room.low.x + room.width() / 2, room.low.y}, {0.5F, 0},
              ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_Tooltip);
  ImGui::PushTextWrapPos(std::min(room.width() - scaled(40), scaled(600)));
  if (!warning.empty()) text(warning, palette::alarm, Font::small);
  if (notice.seconds_left > 0)
    text(notice.text, notice.is_error ? palette::alarm : palette::text, Font::small);
  ImGui::PopTextWrapPos();
  ImGui::End();
}

void draw_refusal(float strength, b2Vec2 cannon, const Camera& camera) {
  if (strength <= 0) return;
  constexpr std::string_view words = "Pool empty";
  const float half_width = text_width(words, Font::body) / 2 + scaled(9);
  const b2Vec2 above = camera.to_screen(cannon + b2Vec2(0, 2.4F)) - b2Vec2(0, scaled(26));
  const ImVec2 at(std::max(above.x, half_width + scaled(4)), std::max(above.y, scaled(8)));
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddRectFilled({at.x - half_width, at.y - scaled(4)}, {at.x + half_width, at.y + scaled(22)},
                     packed(faded(palette::alarm, 3 * strength)), scaled(6));
  text_at(list, at, 0.5F, words, faded(palette::night, 3 * strength), Font::body);
}

void draw_score_popups(std::span<const ScorePopup> popups, const Camera& camera,
                       bool reduced_motion) {
  constexpr std::uint32_t big_points = 1000;
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  std::array<b2Vec2, 8> harms_drawn{};
  std::size_t harms = 0;
  for (const ScorePopup& popup : popups) {
    const float left = 1 - popup.age_s / ScorePopup::life_s;
    b2Vec2 point =
        camera.to_screen(popup.position + b2Vec2(0, popup.harm ? 4.5F : 0)) -
        b2Vec2(0, scaled(14) + (reduced_motion ? 0 : scaled(46) * (1 - left * left * left)));
    if (popup.harm) {
      point = above_all(std::span(harms_drawn).first(harms), point);
      if (harms < harms_drawn.size()) harms_drawn.at(harms++) = point;
    }
    const bool big = popup.points >= big_points || popup.harm;
    const Font size = big ? Font::heading : Font::small;
    const Label points = !popup.harm ? Label("+{}", fmt::group_digits(popup.points))
                         : popup.harm == Harm::blast
                             ? Label("-{}", popup.points)
                             : Label("-{} {}", popup.points, name_of(*popup.harm));
    text_at(list, {point.x + 1, point.y + 1}, 0.5F, points, faded(palette::night, 2 * left), size);
    text_at(list, {point.x, point.y}, 0.5F, points,
            faded(big ? palette::flame : palette::text, 3 * left), size);
  }
}

}  // namespace salvo
