#pragma once

#include <memory>
#include <string>

#include "game/profile/matches.hpp"
#include "game/render/effects.hpp"
#include "game/screens/menu_screens.hpp"
#include "lab/session/link_playback.hpp"

namespace salvo {

/// Plays a link through behind a progress bar, while the game waits untouched. A match that proves
/// true then takes the game's place, and an attempt at a level gets a card.
class LinkScreen : public MenuScreen {
 public:
  /// `match` has the players, if the link is to one. Throws InputError.
  LinkScreen(PlayLink link, Match match, const GameState& game);

  void update(double elapsed_s, GameState& game) override;

 private:
  void navigate(Navigation key, GameState& game) override;
  bool handle_choice(const Request& request, GameState& game) override;
  void draw_panel(const GameState& game, Ui& ui) const override;

  [[nodiscard]] const AttemptLink* attempt() const {
    return std::get_if<AttemptLink>(&playback_->link().play);
  }
  [[nodiscard]] std::string challenger() const;
  void accept_challenge(bool watches_first, GameState& game) const;

  std::shared_ptr<LinkPlayback> playback_;
  Effects* effects_;  ///< For a match. They are in its world.
  Match match_;
};

// Each of these gives a notice if it cannot, and then changes nothing.

/// The first link in a text.
void open_link(std::string_view text, GameState& game);
void paste_link(GameState& game);
void resume_match(const SavedMatch& saved, GameState& game);

/// To the clipboard. `what` is for the notice.
void copy_link(PlayLink link, std::string_view what, GameState& game);

}  // namespace salvo
