#include "game/screens/watch_screen.hpp"

#include <algorithm>
#include <utility>

#include "game/screens/game_state.hpp"
#include "game/state/follow.hpp"
#include "game/ui/replay_bar.hpp"

namespace salvo {
namespace {

void skip(Navigation key, LiveWorld& world) {
  constexpr std::uint64_t skip_ticks = std::uint64_t{2} * ticks_per_second;
  const std::uint64_t now = world.seeking_to().value_or(world.simulation().ticks());
  if (key == Navigation::left) world.seek(now - std::min(now, skip_ticks));
  if (key == Navigation::right) world.seek(now + skip_ticks);
}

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

void play_on_from(Replay replay, GameState& game) {
  const std::uint64_t end = replay.ticks;
  start_watching(std::move(replay), game);
  game.screens.open<WatchScreen>(WatchScreen::AtEnd::take_over);
  game.world.seek(end);
}

bool WatchScreen::handle(const Request& request, GameState& game) {
  if (is(request, Navigation::back) || is(request, LessonAction::start)) {
    game.stop_watching();
    return is(request, Navigation::back) || game.screens.handle(request, game);
  }
  if (is(request, WorldAction::restart)) {
    game.world.seek(0);
    return true;
  }
  if (is(request, WorldAction::toggle_pause) && game.world.at_end()) game.world.seek(0);
  return dispatch(
      request, [&](WorldAction action) { perform(action, game); },
      [&](SetSpeed change) { game.world.set_speed(change.speed); },
      [&](HoldRewind hold) { hold_rewind(hold.held, game); },
      [&](Seek target) { game.world.seek(target.tick); },
      [&](Navigation key) { skip(key, game.world); });
}

void WatchScreen::update(double elapsed_s, GameState& game) {
  if (game.screens.hides(layer())) {
    game.world.set_rewinding(false);
    if (!game.world.is_travelling()) return;
  }
  game.world.advance(elapsed_s, after_tick(game));
  follow_the_action(game.world, game.profile.preferences(), game.view);
  if (!game.world.at_end() || game.world.is_travelling()) return;
  game.world.freeze();
  if (std::exchange(at_end_, AtEnd::stop) == AtEnd::take_over) game.take_over_replay();
}

void WatchScreen::draw_bottom_bars(const GameState& game, Ui& ui) const {
  if (game.screens.has(Layer::result) && is_compact()) return;  // The card needs the room.
  const ReplayPlayer& player = *game.world.session().player();
  TimelineView view = timeline_view(game);
  view.shown = {0, player.replay().ticks};
  draw_replay_bar(player, view, game.status(), game.world.has_played(), ui);
}

}  // namespace salvo
