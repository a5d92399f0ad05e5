#include "game/ui/level_panels.hpp"

#include <array>
#include <utility>

#include "game/render/looks.hpp"
#include "game/ui/dock.hpp"

namespace salvo {
namespace {

// At UI scale 1.
constexpr float pip_pitch = 13;
constexpr float figure_width = 58;

bool has_pips(std::uint32_t total) {
  return total <= (is_compact() ? 4U : 10U);
}

float pips_width(std::uint32_t total) {
  return scaled(
      std::max(has_pips(total) ? pip_pitch * static_cast<float>(total) + 12 : 0, figure_width + 2));
}

/// `full` discs and then empty rings, or the two numbers if there are too many to take in.
void draw_pips(ImVec2 corner, std::uint32_t full, std::uint32_t total, Colour colour) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (!has_pips(total))
    return text_at(list, corner, 0, Label("{} of {}", full, total), colour, Font::small);
  for (std::uint32_t i = 0; i < total; ++i) {
    const ImVec2 centre(corner.x + scaled(5 + pip_pitch * static_cast<float>(i)),
                        corner.y + scaled(8));
    i < full ? list.AddCircleFilled(centre, scaled(5), packed(colour))
             : list.AddCircle(centre, scaled(4), packed(faded(palette::muted, 0.6F)), 0, 1.5F);
  }
}

enum class Standing : std::uint8_t { open, met, missed };

void draw_goal(std::string_view words, Standing standing) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImVec2 centre(at.x + scaled(7), at.y + scaled(8));
  draw_star(centre, scaled(8), standing == Standing::met ? palette::active : palette::muted);
  if (standing != Standing::met) draw_star(centre, scaled(4.5F), palette::panel);
  ImGui::SetCursorScreenPos({at.x + scaled(20), at.y});
  text(words, standing == Standing::missed ? palette::muted : palette::text, Font::small);
  if (standing != Standing::missed) return;
  const Area line = Area::of_last_item();
  ImGui::GetWindowDrawList()->AddLine({line.low.x, centre.y}, {line.high.x, centre.y},
                                      packed(palette::muted));
}

/// Such as "Within 20 seconds: 12 s left", from the first round on.
Label words_and_progress(const Simulation& simulation, std::size_t index, bool is_open) {
  const LevelState& level = *simulation.level();
  const GoalDef goal = level.def().goal(index);
  const std::string& words = level.goal_in_words(index);
  const auto count = level.tally().count_for(goal);
  if (!count || !is_open || level.outcome() != Outcome::playing ||
      simulation.cannon().rounds_fired() == 0)
    return Label("{}", words);
  switch (goal.kind) {
    case GoalKind::seconds: return Label("{}: {} s left", words, goal.count - *count);
    case GoalKind::shots: return Label("{}: {} fired", words, *count);
    case GoalKind::at_once: return Label("{}: best {}", words, *count);
    default: return Label("{}: {} so far", words, *count);
  }
}

}  // namespace

float scoreboard_width(const LevelState& level) {
  return scaled(14 + figure_width) + pips_width(level.targets()) +
         (level.def().health ? pips_width(*level.def().health) : 0) +
         (level.def().time_s ? scaled(figure_width - 12) : 0);
}

void draw_scoreboard(const Simulation& simulation, const Area& area) {
  const LevelState& level = *simulation.level();
  begin_bar("scoreboard", area, ImGuiWindowFlags_NoInputs);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  float x = area.low.x + scaled(10);
  // Gives where its value goes.
  const auto figure = [&](const char* name, float width) {
    text_at(list, {x, area.low.y + scaled(5)}, 0, name, palette::muted, Font::small);
    return ImVec2(std::exchange(x, x + width), area.low.y + scaled(23));
  };
  const Look target = look_of(simulation.scene().materials.named(material_name::target));
  draw_pips(figure("Sentries", pips_width(level.targets())), level.targets_left(), level.targets(),
            target.dark);
  if (const auto most = level.def().health)
    draw_pips(figure("Health", pips_width(*most)), level.health().value(), *most, palette::alarm);
  if (const auto seconds = level.seconds_left()) {
    text_at(list, figure("Time", scaled(figure_width - 12)), 0, Label("{:.1f}", *seconds),
            *seconds < 5 ? palette::alarm : palette::text, Font::small);
  }
  text_at(list, figure("Score", 0), 0, count_label(level.score()), palette::text, Font::small);
  ImGui::End();
}

void draw_goals(const Simulation& simulation, bool only_timed) {
  const LevelState& level = *simulation.level();
  const bool is_cleared = level.targets_left() == 0;
  if (!only_timed) draw_goal("Knock out every sentry", is_cleared ? Standing::met : Standing::open);
  for (std::size_t i = 0; i < LevelDef::goal_count; ++i) {
    const GoalDef goal = level.def().goal(i);
    if (only_timed && goal.kind != GoalKind::seconds) continue;
    const bool is_met =
        level.tally().meets(goal, level.score()) && (is_cleared || !Tally::is_a_limit(goal));
    const bool is_missed = level.tally().has_missed(goal) || level.outcome() == Outcome::won;
    const Standing unmet = is_missed ? Standing::missed : Standing::open;
    if (goal.kind != GoalKind::score || goal.count > 0)
      draw_goal(words_and_progress(simulation, i, !is_met && !is_missed),
                is_met ? Standing::met : unmet);
  }
}

}  // namespace salvo
