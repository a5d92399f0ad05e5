#include "game/screens/watch_screen.hpp"

#include <algorithm>
#include <utility>

#include "game/screens/game_state.hpp"
#include "game/state/follow.hpp"
#include "game/ui/replay_bar.hpp"

namespace salvo {
namespace {

constexpr std::int64_t skip_ticks = std::int64_t{2} * ticks_per_second;

}  // namespace

void start_watching(Replay replay, GameState& game) {
  const bool was_playing = !game.world.is_replay();
  game.world.watch(std::move(replay));
  if (was_playing) {
    game.view_of_play = game.view;
    game.screens.set_aside();
  }
  game.screens.open<WatchScreen>();
  game.enter_scene();
}

bool WatchScreen::handle(const Request& request, GameState& game) {
  if (is(request, Navigation::back) || is(request, LessonAction::start)) {
    game.stop_watching();
    return is(request, Navigation::back) || game.screens.handle(request, game);
  }
  if (is(request, WorldAction::restart)) {
    rewind(game);
    return true;
  }
  if (is(request, WorldAction::toggle_pause) && game.world.at_end()) rewind(game);
  return dispatch(
      request, [&](WorldAction action) { perform(action, game); },
      [&](SetSpeed change) { game.world.set_speed(change.speed); },
      [&](Seek target) { seek(static_cast<std::int64_t>(target.tick), game); },
      [&](Navigation key) { skip(key, game); });
}

void WatchScreen::rewind(GameState& game) {
  game.world.restart();
  seeking_to_.reset();
}

void WatchScreen::seek(std::int64_t tick, GameState& game) {
  const auto target = std::min<std::uint64_t>(std::max<std::int64_t>(tick, 0),
                                              game.world.session().player()->replay().ticks);
  // Box2D's state cannot be saved, so the only way back is from the start.
  if (target < game.simulation().ticks()) rewind(game);
  seeking_to_ = target;
}

void WatchScreen::skip(Navigation key, GameState& game) {
  const auto now = static_cast<std::int64_t>(seeking_to_.value_or(game.simulation().ticks()));
  if (key == Navigation::left) seek(now - skip_ticks, game);
  if (key == Navigation::right) seek(now + skip_ticks, game);
}

void WatchScreen::update(double elapsed_s, GameState& game) {
  if (seeking_to_) {
    if (game.world.fast_forward(*seeking_to_, after_tick(game))) seeking_to_.reset();
  } else if (game.screens.hides(layer())) {
    return;
  } else {
    game.world.advance(elapsed_s, after_tick(game));
  }
  follow_the_action(game.simulation(), game.profile.preferences(), game.view);
  if (game.world.at_end()) game.world.freeze();
}

void WatchScreen::add_margins(const GameState& game, Margins& margins) const {
  WorldScreen::add_margins(game, margins);
  margins.bottom = replay_bar_height;
}

void WatchScreen::draw_own_panels(const GameState& game, Area& room, Ui& ui) const {
  room.high.y =
      draw_replay_bar(*game.world.session().player(), game.simulation().ticks(), seeking_to_,
                      game.status(), game.world.has_played(),
                      game.view.overlay_open ? game.free_width() : game.view.viewport.size.x, ui) -
      scaled(4);
}

}  // namespace salvo
