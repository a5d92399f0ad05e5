#include "game/ui/result_card.hpp"

#include <algorithm>
#include <cmath>

#include "game/ui/imgui_versions.hpp"
#include "game/ui/level_panels.hpp"
#include "game/ui/level_picker.hpp"
#include "game/ui/targets.hpp"
#include "support/text.hpp"

namespace salvo {
namespace {

constexpr float result_width = 330;

/// A low window has room only for the heading and the stars side by side.
void draw_stars_won(int stars, float age_s) {
  const bool is_small = is_compact();
  const float radius = scaled(is_small ? 14 : 30);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  is_small ? text("Cleared!", palette::text, Font::heading)
           : centred_text("Cleared!", palette::text, Font::huge);
  const ImVec2 middle =
      is_small ? ImVec2(corner.x + width - 3.4F * radius, corner.y + 0.8F * radius)
               : ImVec2(corner.x + width / 2, ImGui::GetCursorScreenPos().y + 1.1F * radius);
  for (int star = 0; star < 3; ++star) {
    // They pop in one after another.
    const float grown = std::clamp(6 * (age_s - 0.25F * static_cast<float>(star + 1)), 0.0F, 1.0F);
    const ImVec2 centre(middle.x + 2.4F * radius * static_cast<float>(star - 1), middle.y);
    draw_star(centre, radius, palette::button);
    if (star < stars && grown > 0)
      draw_star(centre, radius * grown * (3 - 2 * grown), palette::active);
  }
  if (!is_small) ImGui::Dummy({0, 2.3F * radius});
}

void draw_win(const Simulation& simulation, const GameStatus& status, const ResultCard& card) {
  const LevelState& level = *simulation.level();
  draw_stars_won(level.stars(), status.preferences.reduced_motion ? b2_maxFloat : card.age_s);
  draw_goals(simulation);
  text(Label("Score {}", fmt::group_digits(level.score())), palette::active);
  tooltip(Label("With {} for ammunition left.", fmt::group_digits(level.ammo_bonus())));
  if (card.previous_best > 0) {
    ImGui::SameLine();
    text(level.score() > card.previous_best
             ? Label("A new best!")
             : Label("Best: {}", fmt::group_digits(card.previous_best)),
         palette::reserved);
  }
  if (const Challenge* challenge = card.challenge) {
    wrapped_text(
        Label("{} {}'s {}", level.score() > challenge->score ? "That beats" : "Still to beat:",
              challenge->name, fmt::group_digits(challenge->score)),
        palette::flame);
  }
  if (level.was_rewound())
    wrapped_text("A win after a rewind earns two stars at most.", palette::muted, Font::small);
}

void draw_loss(const Simulation& simulation, bool is_paused) {
  const LevelState& level = *simulation.level();
  const char* reason = level.out_of_time() ? "Out of time" : "Out of ammunition";
  text(level.health() == 0U ? "Your cannon is destroyed" : reason, palette::text, Font::heading);
  text(Label("Sentries still standing: {} of {}", level.targets_left(), level.targets()),
       palette::muted, Font::small);
  const Font size = is_compact() ? Font::small : Font::body;
  if (level.seems_lost()) {
    wrapped_text(is_paused ? "The game is paused, and may yet be won."
                           : "Things are still moving: it may yet be won.",
                 palette::reserved, size);
    if (!is_compact()) draw_goals(simulation);
  }
  if (!level.def().hint.empty()) wrapped_text(level.def().hint, palette::flame, size);
}

void draw_players_buttons(Outcome outcome, double speed, const ResultCard& card,
                          Requests& requests) {
  const bool won = outcome == Outcome::won;
  if (const auto stars = card.proposed_stars) {
    const Label offer("Two stars at {}, three at {}###stars",
                      fmt::group_digits(std::lround(stars->low)),
                      fmt::group_digits(std::lround(stars->high)));
    button_rows({{offer.c_str(), ResultAction::set_stars,
                  "Set this level's star scores by the game that you have just played."}},
                requests);
  }
  const bool goes_on = won && (card.has_next_level || card.is_last_level);
  button_rows(
      {{"Retry (R)", WorldAction::restart, nullptr, !goes_on && outcome != Outcome::playing},
       {"Take back a shot", ResultAction::rewind,
        "Go back to just before the last one. A win then earns two stars at most.", false,
        !won && card.can_rewind},
       {card.is_last_level ? "The ending (Enter)" : "Next (Enter)", Navigation::confirm, nullptr,
        true, goes_on}},
      requests);
  if (outcome == Outcome::playing) {
    return button_rows(
        {{speed > 1 ? "Normal speed (Enter)###speed" : "Fast-forward (Enter)###speed",
          Navigation::confirm, nullptr, true}},
        requests);
  }
  button_rows(
      {{"Watch again (W)", ResultAction::watch_again},
       {"Copy a link (Ctrl+C)", ResultAction::copy_link,
        "It holds this attempt. A friend's game verifies it, and invites them to beat it."}},
      requests);
}

}  // namespace

void draw_result(const Simulation& simulation, const GameStatus& status, const ResultCard& card,
                 Ui& ui) {
  const bool won = simulation.level()->outcome() == Outcome::won;
  ui.dock.begin_side("result", result_width, Dock::Side::left, 0.7F);
  note_dialog();
  won ? draw_win(simulation, status, card) : draw_loss(simulation, status.paused);
  ImGui::PushFont(font(Font::small));
  if (status.watching) {
    button_rows({{"Watch again (W)", ResultAction::watch_again},
                 {card.game_is_waiting ? "Back to the game" : "Play it yourself", Navigation::back,
                  nullptr, true}},
                ui.requests);
  } else {
    draw_players_buttons(simulation.level()->outcome(), status.speed, card, ui.requests);
  }
  ImGui::PopFont();
  ui.dock.end();
}

void draw_ending(std::span<const ShippedScene> levels, const Profile& profile, Ui& ui) {
  ui.dock.begin_side("ending", result_width + 30, Dock::Side::left, 0.7F);
  note_dialog();
  const Font size = is_compact() ? Font::small : Font::body;
  text("The last fort is down", palette::active, is_compact() ? Font::heading : Font::huge);
  const WorldRecord all = record_of(levels, profile);
  const auto count = static_cast<int>(levels.size());
  if (all.stars == 3 * count) {
    wrapped_text(
        "Every sentry, every goal and every star. There is nothing left standing, and these "
        "fireworks are yours.",
        palette::text, size);
  } else if (all.won == count) {
    wrapped_text(
        "From the first tower to the last, no sentry keeps watch. The night is yours, so fire at "
        "will.",
        palette::text, size);
  } else {
    wrapped_text(Label("The war is won, though sentries still hold out in {}. The night is yours, "
                       "so fire at will.",
                       counted(static_cast<std::uint64_t>(count - all.won), "level")),
                 palette::text, size);
  }
  for (auto rest = levels; !rest.empty();) {
    const auto world = first_world_of(rest);
    rest = rest.subspan(world.size());
    const Label stars("{} of {} stars", record_of(world, profile).stars, 3 * world.size());
    text(name_of_world(world.front().scene), palette::text, Font::small);
    ImGui::SameLine(imgui::content_right() - text_width(stars, Font::small));
    text(stars, palette::active, Font::small);
  }
  ImGui::PushFont(font(Font::small));
  button_rows({{"Levels", Place::levels, "Go back for the stars that are left."},
               {"Build a fort", FileAction::new_scene},
               {"Close (Esc)", Navigation::back, nullptr, true}},
              ui.requests);
  ImGui::PopFont();
  ui.dock.end();
}

}  // namespace salvo
