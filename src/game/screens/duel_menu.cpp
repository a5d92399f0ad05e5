#include "game/screens/duel_menu.hpp"

#include <algorithm>

#include "game/screens/game_state.hpp"
#include "game/screens/link_screen.hpp"
#include "game/ui/duel_cards.hpp"
#include "support/errors.hpp"
#include "world/duel/battlefield.hpp"

namespace salvo {
namespace {

bool is_under_way(const SavedMatch& saved) {
  return !saved.is_over && saved.fault.empty();
}

/// In another world than the one on screen, unless a few tries give none.
Scene next_battlefield(PlayerId starter, Backdrop last, Random& random,
                       std::optional<std::uint64_t>& seed) {
  for (int tries = 1;; ++tries) {
    seed = random.bits() >> 33U;
    if (starter_of(*seed) != starter) ++*seed;
    Scene scene = make_battlefield(*seed);
    if (scene.shown_backdrop() != last || tries == 8) return scene;
  }
}

void start_match(const Match& players, PlayerId starter, GameState& game) {
  game.documents.when_saved_or_discarded([&game, players, starter] {
    try {
      Match match = players;
      const Backdrop last = game.simulation().duel() != nullptr
                                ? game.simulation().scene().shown_backdrop()
                                : Backdrop::space;
      const auto scene = std::make_shared<const Scene>(
          next_battlefield(starter, last, game.match_seeds, match.seed));
      game.stop_watching();
      game.world.open(scene, battlefield_settings(*scene, *match.seed));
      enter_match(match, game);
    } catch (const InputError& error) {
      game.notices.show(error.what(), true);
    }
  });
}

void start_match_against(Opponent opponent, GameState& game) {
  Preferences preferences = game.profile.preferences();
  preferences.opponent = opponent;
  game.profile.set_preferences(preferences);

  Match match;
  if (opponent <= Opponent::hard)
    match.seats[1] = static_cast<Seat>(static_cast<int>(opponent) + 1);
  if (opponent == Opponent::friend_by_link) match.remote = 1;
  start_match(match, 0, game);
}

}  // namespace

void DuelMenuScreen::navigate(Navigation key, GameState& game) {
  constexpr std::size_t opponents = names<Opponent>.size();
  if (key != Navigation::confirm) {
    move_focus((key == Navigation::down ? 1 : 0) - (key == Navigation::up ? 1 : 0),
               opponents + saved_.size() - 1);
  } else if (focus() < opponents) {
    start_match_against(static_cast<Opponent>(focus()), game);
  } else {
    resume(focus() - opponents, game);
  }
}

bool DuelMenuScreen::handle_choice(const Request& request, GameState& game) {
  return dispatch(
      request, [&](Opponent opponent) { start_match_against(opponent, game); },
      [&](ResumeMatch row) { resume(row.index, game); },
      [&](ForgetMatch row) {
        if (row.index >= saved_.size()) return;
        forget_match(saved_[row.index].path);
        saved_ = saved_matches();
        move_focus(0, names<Opponent>.size() + saved_.size() - 1);
        note_saved_matches(game);
      });
}

void DuelMenuScreen::resume(std::size_t index, GameState& game) const {
  if (index < saved_.size()) resume_match(saved_[index], game);
}

void DuelMenuScreen::draw_panel(const GameState& /*game*/, Ui& ui) const {
  draw_duel_menu(saved_, focus(), ui.requests);
}

void show_duel_menu(GameState& game) {
  game.screens.open<DuelMenuScreen>(game.profile.preferences().opponent);
}

void perform_duel_action(DuelAction action, GameState& game) {
  switch (action) {
    case DuelAction::play: {
      if (game.screens.hides(Layer::world)) break;
      const std::vector<SavedMatch> saved = saved_matches();
      const auto latest = std::ranges::find_if(saved, is_under_way);
      latest != saved.end() ? resume_match(*latest, game)
                            : start_match_against(game.profile.preferences().opponent, game);
      break;
    }
    case DuelAction::show_menu: show_duel_menu(game); break;
    case DuelAction::paste_link: paste_link(game); break;
    case DuelAction::finish_here: break;
  }
}

void start_rematch(GameState& game) {
  if (!game.match.seed) return game.play_document(false);
  // By link, whoever asks for it has to make the first move.
  const PlayerId starter = game.match.remote
                               ? rival_of(*game.match.remote)
                               : (game.simulation().duel()->def().rival_starts ? 0 : 1);
  start_match(game.match, starter, game);
}

void enter_match(const Match& match, GameState& game) {
  game.match = match;
  game.world.set_seats(match.seats);
  game.documents.adopt(game.world.session().scene());
  game.open_play_screen();
  game.enter_scene();
  note_saved_matches(game);
}

void note_saved_matches(GameState& game) {
  game.has_match_under_way = std::ranges::any_of(saved_matches(), is_under_way);
}

}  // namespace salvo
