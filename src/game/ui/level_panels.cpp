#include "game/ui/level_panels.hpp"

#include "game/render/looks.hpp"
#include "game/ui/widgets.hpp"

namespace salvo {
namespace {

constexpr std::uint32_t most_pips = 10;

/// `full` discs and then empty rings, or the two numbers if there are too many to take in.
void pips(std::uint32_t full, std::uint32_t total, Colour colour) {
  if (total > most_pips) {
    text(Label("{} of {}", full, total), colour, Font::heading);
    return;
  }
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  for (std::uint32_t i = 0; i < total; ++i) {
    const ImVec2 centre(corner.x + scaled(7) + scaled(18) * static_cast<float>(i),
                        corner.y + scaled(11));
    if (i < full) {
      ImGui::GetWindowDrawList()->AddCircleFilled(centre, scaled(7), packed(colour));
    } else {
      ImGui::GetWindowDrawList()->AddCircle(centre, scaled(6), packed(faded(palette::muted, 0.6F)),
                                            0, 1.5F);
    }
  }
  ImGui::Dummy({scaled(18) * static_cast<float>(total), scaled(21)});
}

template <class Draw>
void figure(const char* name, const Draw& draw) {
  ImGui::BeginGroup();
  text(name, palette::muted, Font::small);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - scaled(4));
  draw();
  ImGui::EndGroup();
  ImGui::SameLine(0, scaled(22));
}

void draw_win(const LevelState& level, const GameStatus& status, const ResultCard& card) {
  centred_text("Cleared!", palette::text, Font::huge);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float middle = corner.x + ImGui::GetContentRegionAvail().x / 2;
  for (int star = 0; star < 3; ++star) {
    // They pop in one after another.
    const float grown =
        status.preferences.reduced_motion
            ? 1
            : std::clamp(6 * (card.age_s - 0.25F * static_cast<float>(star + 1)), 0.0F, 1.0F);
    const ImVec2 centre(middle + scaled(72) * static_cast<float>(star - 1),
                        corner.y + scaled(star == 1 ? 32 : 38));
    draw_star(centre, scaled(30), palette::button);
    if (star < level.stars() && grown > 0)
      draw_star(centre, scaled(30) * grown * (3 - 2 * grown), palette::active);
  }
  ImGui::Dummy({0, scaled(72)});
  centred_text(count_label(level.score()), palette::active, Font::huge);
  centred_text(Label("with {} for ammunition left", fmt::group_digits(level.ammo_bonus())),
               palette::muted, Font::small);
  if (card.previous_best > 0) {
    centred_text(level.score() > card.previous_best
                     ? Label("A new best!")
                     : Label("Best: {}", fmt::group_digits(card.previous_best)),
                 palette::reserved);
  }
  if (const Challenge* challenge = card.challenge) {
    centred_text(
        Label("{} {}'s {}", level.score() > challenge->score ? "That beats" : "Still to beat:",
              challenge->name, fmt::group_digits(challenge->score)),
        palette::flame);
  }
  if (level.was_rewound() && level.stars() == LevelState::most_stars_after_rewind) {
    centred_text("The third star is for a win without a rewind", palette::text, Font::small);
  } else if (level.stars() < 3) {
    const float next =
        level.stars() == 1 ? level.def().star_scores.low : level.def().star_scores.high;
    centred_text(Label("Next star at {}", fmt::group_digits(static_cast<std::uint32_t>(next))),
                 palette::text, Font::small);
  }
}

void draw_watchers_buttons(const ResultCard& card, Requests& requests) {
  const float width = share_of_row(2);
  if (ImGui::Button("Watch again (W)", {width, 0}))
    requests.emplace_back(ResultAction::watch_again);
  ImGui::SameLine();
  if (toggle_button(card.game_is_waiting ? "Back to the game" : "Play it yourself", true,
                    palette::active, width))
    requests.emplace_back(Navigation::back);
}

void draw_players_buttons(bool won, const ResultCard& card, Requests& requests) {
  if (const auto stars = card.proposed_stars) {
    const Label offer("Give two stars at {}, and three at {}###stars",
                      fmt::group_digits(std::lround(stars->low)),
                      fmt::group_digits(std::lround(stars->high)));
    if (ImGui::Button(offer.c_str(), {-FLT_MIN, 0})) requests.emplace_back(ResultAction::set_stars);
    tooltip("Set this level's star scores by the game that you have just played.");
  }
  if (!won && card.can_rewind &&
      ImGui::Button("Take back the last shot (two stars at most)", {-FLT_MIN, 0}))
    requests.emplace_back(ResultAction::rewind);
  const float half = share_of_row(2);
  if (ImGui::Button("Watch again (W)", {half, 0})) requests.emplace_back(ResultAction::watch_again);
  ImGui::SameLine();
  if (ImGui::Button("Copy a link (Ctrl+C)", {half, 0}))
    requests.emplace_back(ResultAction::copy_link);
  tooltip("It holds this attempt. A friend's game verifies it, and invites them to beat it.");
  const bool onward = won && card.has_next_level;
  const float width = share_of_row(onward ? 3 : 2);
  if (toggle_button("Retry (R)", !won, palette::active, width))
    requests.emplace_back(WorldAction::restart);
  ImGui::SameLine();
  if (toggle_button("Levels (Esc)", won && !onward, palette::active, width))
    requests.emplace_back(PlayAction::show_levels);
  if (onward) {
    ImGui::SameLine();
    if (toggle_button("Next (Enter)", true, palette::active, width))
      requests.emplace_back(Navigation::confirm);
  }
}

}  // namespace

float draw_scoreboard(const Simulation& simulation, b2Vec2 corner, float pivot) {
  const LevelState& level = *simulation.level();
  begin_panel("scoreboard", {corner.x, corner.y}, {pivot, 0}, ImGuiWindowFlags_NoInputs);
  const Look target = look_of(simulation.scene().materials.named(material_name::target));
  figure("SENTRIES", [&] { pips(level.targets_left(), level.targets(), target.dark); });
  if (simulation.pool_is_fixed()) {
    const auto& bodies = simulation.pool().bodies();
    figure("SPARE BODIES",
           [&] { pips(bodies.reserved_count(), bodies.size(), palette::reserved); });
  }
  if (const auto seconds = level.seconds_left()) {
    figure("TIME", [&] {
      text(Label("{:.1f}", *seconds), *seconds < 5 ? palette::alarm : palette::text, Font::heading);
    });
  }
  figure("SCORE", [&] {
    text(count_label(level.score()), palette::text, Font::heading);
    ImGui::SameLine(0, 0);
    ImGui::Dummy({std::max(scaled(66) - ImGui::GetItemRectSize().x, 0.0F),
                  0});  // So that the panel keeps its width.
  });
  return end_panel();
}

void draw_result(const LevelState& level, const GameStatus& status, const ResultCard& card,
                 float free_width, Requests& requests) {
  const bool won = level.outcome() == Outcome::won;
  begin_dialog("result", 400, status.overlay_open ? free_width : ImGui::GetIO().DisplaySize.x);
  if (won) {
    draw_win(level, status, card);
  } else {
    centred_text(level.out_of_time() ? "Out of time" : "Out of ammunition", palette::text,
                 Font::huge);
    centred_text(Label("{} of {} sentries still stand.", level.targets_left(), level.targets()),
                 palette::muted);
  }
  ImGui::Spacing();
  status.watching ? draw_watchers_buttons(card, requests)
                  : draw_players_buttons(won, card, requests);
  ImGui::End();
}

}  // namespace salvo
