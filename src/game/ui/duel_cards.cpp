#include "game/ui/duel_cards.hpp"

#include "game/ui/imgui_versions.hpp"
#include "game/ui/navigation.hpp"
#include "game/ui/targets.hpp"
#include "game/ui/theme.hpp"
#include "platform/page.hpp"
#include "support/text.hpp"

namespace salvo {
namespace {

constexpr auto opponent_labels = std::to_array<std::pair<const char*, const char*>>(
    {{"Easy", "The computer, which stands still and aims badly."},
     {"Normal", "The computer, which dodges charges and closes in."},
     {"Hard", "The computer, which digs, floods and burns."},
     {"A friend here", "Take turns at this screen."},
     {"A friend by link", "After each turn, send a link. There is no server."}});

void draw_saved_match(const SavedMatch& saved, std::size_t index, bool has_focus,
                      Requests& requests) {
  ImGui::PushID(static_cast<int>(index));
  ImGui::BeginDisabled(!saved.fault.empty());
  if (toggle_button(saved.is_over ? "Open" : "Resume", has_focus, palette::active, scaled(90)))
    requests.emplace_back(ResumeMatch{index});
  ImGui::EndDisabled();
  ImGui::SameLine(0, scaled(4));
  if (button("Forget")) requests.emplace_back(ForgetMatch{index});
  ImGui::SameLine();
  const Match& match = saved.match;
  if (saved.fault.empty()) {
    text(shortened(Label("{} and {}{}, {}", match.name_of(0), match.name_of(1),
                         match.remote ? " by link" : "",
                         saved.is_over ? "over" : counted(saved.turns.size(), "turn")),
                   ImGui::GetContentRegionAvail().x, Font::small),
         palette::text, Font::small);
  } else {
    wrapped_text("It cannot be played on in this version.", palette::alarm, Font::small);
    tooltip(saved.fault);
  }
  ImGui::PopID();
}

/// A page sees the clipboard only as the player pastes.
void draw_paste(const char* label, Requests& requests) {
  if (platform::page != nullptr) {
    wrapped_text(surface().device == Device::mouse
                     ? "To play a friend's link, open it, or paste it here with Ctrl+V."
                     : "To play a friend's link, open it.",
                 palette::muted, Font::small);
  } else if (button(label, -FLT_MIN)) {
    requests.emplace_back(DuelAction::paste_link);
  }
}

void draw_name_field(const GameStatus& status, Requests& requests) {
  ImGui::AlignTextToFramePadding();
  text("Your name", palette::muted, Font::small);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-FLT_MIN);
  Preferences preferences = status.preferences;
  const bool is_changed = text_field("##player", preferences.name);
  // The card promises the link for that key, and the field would copy the name.
  if (ImGui::IsItemActive() && imgui::copy_pressed())
    requests.emplace_back(ResultAction::copy_link);
  if (!is_changed) return;
  preferences.name = fit_name(preferences.name);
  requests.emplace_back(preferences);
}

void draw_copy_button(const char* label, bool is_lit, Ui& ui) {
  if (toggle_button(label, is_lit, palette::active, -FLT_MIN))
    ui.requests.emplace_back(ResultAction::copy_link);
  ui.areas.copy_link_button = Area::of_last_item();
}

Label how_it_ended(const Simulation& simulation) {
  const Duel& duel = *simulation.duel();
  const Duel::Finish& finish = *duel.finish();
  const std::string turns = counted(duel.turns().size(), "turn");
  if (!finish.weapon || finish.harm != Harm::blast)
    return Label("Decided by {}{}, after {}.", finish.harm <= Harm::fall ? "a " : "",
                 name_of(finish.harm), turns);
  return Label("Decided by the {}, after {}.",
               lower_case(simulation.cannon().weapons()[*finish.weapon].title), turns);
}

}  // namespace

void draw_duel_menu(std::span<const SavedMatch> saved, std::size_t focus, Requests& requests) {
  begin_dialog("duel menu", 540);
  draw_places_head(Place::duel, requests);
  text("A new duel against", palette::text, Font::heading);
  for (std::size_t i = 0; i < opponent_labels.size(); ++i) {
    if (toggle_button(opponent_labels.at(i).first, i == focus, palette::active, scaled(132)))
      requests.emplace_back(static_cast<Opponent>(i));
    ImGui::SameLine();
    wrapped_text(opponent_labels.at(i).second, palette::muted, Font::small);
  }
  if (!saved.empty()) {
    ImGui::Separator();
    text("Your matches", palette::text);
  }
  for (std::size_t i = 0; i < saved.size(); ++i)
    draw_saved_match(saved[i], i, i + opponent_labels.size() == focus, requests);
  ImGui::Separator();
  draw_paste("Paste a friend's link (Ctrl+V)", requests);
  ImGui::End();
}

void draw_link_card(const GameStatus& status, Ui& ui) {
  ui.dock.begin_side("link card", 330, Dock::Side::left, 0.7F);
  note_dialog();
  const std::string_view rival = status.match.name_of(status.match.remote.value());
  text(shortened(Label("Over to {}", rival), ImGui::GetContentRegionAvail().x, Font::heading),
       palette::text, Font::heading);
  wrapped_text(
      "Send this link. It holds the whole match: they see your shot, take theirs, and send one "
      "back.",
      palette::muted, Font::small);
  draw_name_field(status, ui.requests);
  draw_copy_button("Copy the link (Ctrl+C)", true, ui);
  draw_paste("Paste their reply (Ctrl+V)", ui.requests);
  if (button("Finish the match at this screen", -FLT_MIN))
    ui.requests.emplace_back(DuelAction::finish_here);
  ui.dock.end();
}

void draw_duel_result(const Simulation& simulation, const GameStatus& status, bool can_watch_again,
                      Ui& ui) {
  const Match& match = status.match;
  const auto winner = simulation.duel()->winner();
  ui.dock.begin_side("duel result", 330, Dock::Side::left, 0.7F);
  note_dialog();
  if (!winner) {
    centred_text("A draw", palette::text, Font::huge);
  } else {
    const bool is_you = match.is_alone_here(*winner);
    centred_text(is_you ? Label("You win!")
                        : Label("{} wins",
                                shortened(match.name_of(*winner), scaled(200), Font::huge).c_str()),
                 palette::players.at(*winner), Font::huge);
  }
  centred_text(how_it_ended(simulation), palette::muted, Font::small);
  ImGui::Spacing();
  if (match.remote) draw_copy_button("Copy a link to the ending (Ctrl+C)", false, ui);
  if (can_watch_again && button("Watch the winning shot again (W)", -FLT_MIN))
    ui.requests.emplace_back(ResultAction::watch_again);
  const float width = share_of_row(2);
  if (button("Opponent (Esc)", width)) ui.requests.emplace_back(DuelAction::show_menu);
  ImGui::SameLine();
  if (toggle_button("Rematch (R)", true, palette::active, width))
    ui.requests.emplace_back(WorldAction::restart);
  ui.areas.rematch_button = Area::of_last_item();
  ui.dock.end();
}

void draw_link_progress(std::string_view title, float share, Requests& requests) {
  begin_dialog("link progress", 420);
  text(title, palette::text, Font::heading);
  wrapped_text("It is being played again here, to see that it is true.", palette::muted,
               Font::small);
  ImGui::ProgressBar(share, {-FLT_MIN, scaled(10)}, "");
  if (button("Cancel (Esc)")) requests.emplace_back(Navigation::back);
  ImGui::End();
}

void draw_challenge(std::string_view name, const Simulation& played, Requests& requests) {
  const LevelState& level = *played.level();
  const bool won = level.outcome() == Outcome::won;
  begin_dialog("challenge", 420);
  centred_text(
      shortened(Label("{} {} {}", name, won ? "cleared" : "could not clear", played.scene().name),
                ImGui::GetContentRegionAvail().x, Font::body));
  if (won) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float middle = corner.x + ImGui::GetContentRegionAvail().x / 2;
    for (int star = 0; star < 3; ++star) {
      draw_star({middle + scaled(48) * static_cast<float>(star - 1), corner.y + scaled(24)},
                scaled(20), star < level.stars() ? palette::active : palette::button);
    }
    ImGui::Dummy({0, scaled(44)});
    centred_text(count_label(level.score()), palette::active, Font::huge);
  }
  centred_text(
      won ? "Your game has verified it. Can you beat it?" : "Your game has verified it. Can you?",
      palette::muted, Font::small);
  ImGui::Spacing();
  const float width = share_of_row(3);
  if (button("Close (Esc)", width)) requests.emplace_back(Navigation::back);
  ImGui::SameLine();
  if (button("Watch (W)", width)) requests.emplace_back(ResultAction::watch_again);
  ImGui::SameLine();
  if (toggle_button("Beat it (Enter)", true, palette::active, width))
    requests.emplace_back(Navigation::confirm);
  ImGui::End();
}

}  // namespace salvo
