#include "game/screens/places.hpp"

#include "game/screens/duel_menu.hpp"
#include "game/screens/edit_screen.hpp"
#include "game/screens/game_state.hpp"
#include "game/screens/menu_screens.hpp"
#include "game/screens/opening.hpp"
#include "game/screens/play_screen.hpp"

namespace salvo {
namespace {

bool is_editing(const GameState& game) {
  return game.screens.has(Layer::editor);
}

bool has_sandbox_open(const GameState& game) {
  const auto* play = game.screens.find<PlayScreen>();
  return play != nullptr && play->has_sandbox_open();
}

void toggle_sandbox(GameState& game) {
  game.screens.handle(PlayAction::toggle_sandbox, game);
}

/// A level and a duel have rules, so their sandbox is the playground's.
void go_to_sandbox(GameState& game) {
  const auto open = [&game] {
    if (!has_sandbox_open(game)) toggle_sandbox(game);
  };
  const Simulation& simulation = game.simulation();
  if (simulation.level() == nullptr && simulation.duel() == nullptr) return open();
  open_playground(game, open);
}

}  // namespace

void go_to(Place place, GameState& game) {
  // The button that is lit leads back to playing.
  if (place == Place::build && is_editing(game) && !game.screens.hides(Layer::editor))
    return stop_editing(game);
  if (place == Place::sandbox && has_sandbox_open(game) && !game.screens.hides(Layer::world))
    return toggle_sandbox(game);

  game.screens.close(Layer::menu);
  game.screens.close(Layer::bench);
  if (place != Place::levels && place != Place::scenes) game.stop_watching();
  if (place != Place::build && is_editing(game)) stop_editing(game);  // Its edits are kept.
  const bool is_in_duel = game.simulation().duel() != nullptr;
  switch (place) {
    case Place::levels: show_levels(game); break;
    case Place::scenes: show_gallery(game); break;
    case Place::playground:
      open_playground(game, [&game] { game.screens.open<PlayScreen>(); });
      break;
    case Place::sandbox: go_to_sandbox(game); break;
    case Place::duel:
      perform_duel_action(is_in_duel ? DuelAction::show_menu : DuelAction::play, game);
      break;
    case Place::build:
      if (is_editing(game)) break;
      is_in_duel ? perform_file_action(FileAction::new_scene, game) : start_editing(game);
      break;
  }
}

}  // namespace salvo
