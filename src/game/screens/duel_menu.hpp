#pragma once

#include "game/profile/matches.hpp"
#include "game/screens/menu_screens.hpp"

namespace salvo {

/// The opponents for a new match, and the matches that are saved.
class DuelMenuScreen : public MenuScreen {
 public:
  explicit DuelMenuScreen(Opponent focus) : MenuScreen(static_cast<std::size_t>(focus)) {}

 private:
  void navigate(Navigation key, GameState& game) override;
  bool handle_choice(const Request& request, GameState& game) override;
  void draw_panel(const GameState& game, Ui& ui) const override;
  void resume(std::size_t index, GameState& game) const;

  std::vector<SavedMatch> saved_ = saved_matches();
};

void show_duel_menu(GameState& game);

/// From whichever screen is in front.
void perform_duel_action(DuelAction action, GameState& game);

/// Between the players of the duel in play, on another battlefield.
void start_rematch(GameState& game);

/// Makes `match` the game's, once its world is in play.
void enter_match(const Match& match, GameState& game);

/// Brings GameState::has_match_under_way up to date.
void note_saved_matches(GameState& game);

}  // namespace salvo
