#include "game/ui/hud.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "game/render/backdrop.hpp"
#include "game/ui/widgets.hpp"

namespace salvo {
namespace {

/// Text straight on the world, until a bright crowd of shots would drown it.
void begin_caption(const char* id, ImVec2 position, ImVec2 pivot, const Simulation& simulation) {
  ImGui::SetNextWindowBgAlpha(caption_background_alpha(simulation));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  begin_panel(id, position, pivot, ImGuiWindowFlags_NoInputs);
  ImGui::PopStyleVar();
}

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

void draw_menu_buttons(const Simulation& simulation, const GameStatus& status, Requests& requests) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {scaled(2), scaled(2)});
  begin_panel("menu buttons", {scaled(18), scaled(46)}, {0, 0}, ImGuiWindowFlags_NoBackground);
  const auto button = [&](const char* label, const Request& request, bool is_lit = false) {
    if (toggle_button(label, is_lit, palette::active, 0)) requests.push_back(request);
    ImGui::SameLine(0, scaled(5));
  };
  if (simulation.duel() != nullptr) {
    button("Opponent", DuelAction::show_menu);
    button("Levels", PlayAction::show_levels);
    button("Playground", DuelAction::leave);
  } else if (simulation.level() != nullptr) {
    button("Levels", PlayAction::show_levels);
    button("Retry", WorldAction::restart);
    button("Edit", PlayAction::toggle_editing);
  } else {
    button("Levels", PlayAction::show_levels, true);
    button(status.has_match_under_way ? "Resume duel###duel" : "Duel###duel", DuelAction::play,
           true);
    tooltip(status.has_match_under_way ? "Go on with the duel that is under way."
                                       : "Two tanks take turns, against the computer or a friend.");
    button("Restart", WorldAction::restart);
    button("Scenes", PlayAction::show_gallery);
    button("Sandbox", PlayAction::toggle_sandbox);
    button("Edit", PlayAction::toggle_editing);
  }
  button("Help", AppAction::toggle_help);
  button("Settings", AppAction::toggle_settings);
  ImGui::End();
  ImGui::PopStyleVar();
}

float width_of_menu_buttons(const Simulation& simulation) {
  if (simulation.duel() != nullptr) return 390;
  return simulation.level() != nullptr ? 290 : 540;
}

void draw_state_of_time(const GameStatus& status) {
  if (status.rewinding_pace > 0) {
    text(status.rewinding_pace > 1 ? Label("Rewinding, {}×", status.rewinding_pace)
                                   : Label("Rewinding"),
         palette::past);
  } else if (status.in_past) {
    text(status.paused ? "In the past" : "Playing as it was", palette::past);
  } else if (status.watching && status.at_end) {
    text("End of the replay: Space to watch it again", palette::active);
  } else if (status.paused) {
    text("Paused: Space goes on, and “.” is one tick", palette::active);
  } else if (status.in_second_pass) {
    text("The same input, with the new pool. Backspace cancels", palette::reserved);
  }
  if (status.speed < 1) text("Slow motion", palette::active);
  if (status.speed == fast_forward_speed) text("Fast-forward (T)", palette::active);
  if (status.real_time_ratio < 0.95 && !status.paused)
    text(Label("Too busy to keep up: time runs at {:.0f}%", 100 * status.real_time_ratio),
         palette::alarm);
}

float draw_state(const Simulation& simulation, const GameStatus& status, float free_width) {
  begin_caption("state", {scaled(6), scaled(6)}, {0, 0}, simulation);
  const std::string& name = simulation.scene().name;
  const Label title = status.level_number > 0 ? Label("{}  {:.48}", status.level_number, name)
                                              : Label("{:.48}", name);
  text(shortened(title, scaled(simulation.level() != nullptr ? 410 : 560), Font::heading),
       palette::text, Font::heading);
  if (!status.watching)
    ImGui::Dummy(
        {scaled(width_of_menu_buttons(simulation)), scaled(30)});  // The menu buttons go here.
  ImGui::PushTextWrapPos(std::min(free_width - scaled(20), scaled(430)));
  const LevelState* level = simulation.level();
  if (!simulation.scene().about.empty() && !status.shows_parking_lot)
    text(simulation.scene().about);
  if (level != nullptr && status.shows_hint && !level->def().hint.empty() &&
      !status.shows_parking_lot)
    text(level->def().hint, palette::flame);
  if (status.preferences.muted) text("Muted (M)", palette::muted, Font::small);
  if (simulation.duel() == nullptr || !status.in_past) draw_state_of_time(status);
  if (status.shows_parking_lot)
    text(parking_caption(simulation.settings().strategy), palette::reserved, Font::small);
  if (status.recording.on) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddCircleFilled({at.x + scaled(5), at.y + scaled(8)}, scaled(5),
                                                packed(palette::alarm));
    ImGui::SetCursorScreenPos({at.x + scaled(16), at.y});
    text(Label("Recording: {} frames", fmt::group_digits(status.recording.rows)), palette::alarm);
  }
  if (!status.overlay_open && !status.recording.error.empty())
    text(status.recording.error, palette::alarm);
  ImGui::PopTextWrapPos();
  return end_panel();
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

float caption_background_alpha(const Simulation& simulation) {
  // So many grains may make a bright pile that reaches behind the text.
  constexpr float grains_in_a_pile = 3000;
  const float piled = static_cast<float>(simulation.shots().grains().size()) / grains_in_a_pile;
  return 0.8F * std::max(night_for(simulation.shots()), std::clamp(piled - 0.2F, 0.0F, 1.0F));
}

float draw_hud(const Simulation& simulation, const GameStatus& status, float free_width,
               Requests& requests) {
  const float bottom = draw_state(simulation, status, free_width);
  if (status.watching) return bottom;
  draw_menu_buttons(simulation, status, requests);
  return bottom;
}

void draw_hints(const Simulation& simulation, bool holds_tool, float left, float right) {
  const auto hints = std::to_array<KeyHint>(
      {{"Click", holds_tool ? "use" : "fire"},
       {"Backspace", "rewind"},
       {"F1", "help"},
       holds_tool ? std::pair("Enter", "fire") : std::pair("Hold", "rapid fire"),
       {"1-9", "weapon"},
       {"R", "restart"},
       {"Right-drag", "pan"},
       {"Wheel", "zoom"},
       {"Space", "pause"},
       {"S", "slow motion"},
       {"Tab", "overlay"}});
  draw_hints(simulation, hints, left, right);
}

void draw_hints(const Simulation& simulation, std::span<const KeyHint> hints, float left,
                float right) {
  if (right - left < scaled(120)) return;
  begin_caption("hints", {left, ImGui::GetIO().DisplaySize.y}, {0, 1}, simulation);
  ImGui::PushFont(font(Font::small));
  for (const auto& [key, effect] : hints) {
    const float width = ImGui::CalcTextSize(key).x + ImGui::CalcTextSize(effect).x + scaled(24);
    if (ImGui::GetCursorScreenPos().x + width > right) break;
    text(key, palette::text, Font::small);
    ImGui::SameLine(0, scaled(5));
    text(effect, palette::muted, Font::small);
    ImGui::SameLine(0, scaled(18));
  }
  ImGui::PopFont();
  ImGui::End();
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
