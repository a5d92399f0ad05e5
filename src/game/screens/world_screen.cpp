#include "game/screens/world_screen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "game/render/world_view.hpp"
#include "game/screens/bench_screen.hpp"
#include "game/screens/game_state.hpp"
#include "game/ui/duel_hud.hpp"
#include "game/ui/hud.hpp"
#include "game/ui/overlay.hpp"
#include "game/ui/pool_picture.hpp"
#include "game/ui/top_bars.hpp"

namespace salvo {
namespace {

constexpr double slow_motion_speed = 0.25;

}  // namespace

void WorldScreen::on_new_scene(GameState& game) {
  game.history.clear();
}

void WorldScreen::perform(WorldAction action, GameState& game) {
  LiveWorld& world = game.world;
  Preferences preferences = game.profile.preferences();
  switch (action) {
    case WorldAction::restart:
      when_world_may_end(game, [&world] {
        world.restart();
        if (world.simulation().level() != nullptr) world.set_paused(false);  // It is to be played.
      });
      break;
    case WorldAction::toggle_pause: world.set_paused(!world.paused()); break;
    case WorldAction::single_step:
      if (game.screens.hides(layer())) break;
      world.set_paused(true);
      world.step(after_tick(game));
      break;
    case WorldAction::toggle_slow_motion:
      world.set_speed(world.speed() < 1 ? 1 : slow_motion_speed);
      break;
    case WorldAction::toggle_fast_forward:
      if (game.screens.hides(layer())) break;
      world.set_speed(world.speed() == fast_forward_speed ? 1 : fast_forward_speed);
      if (world.speed() == fast_forward_speed) world.set_paused(false);
      break;
    case WorldAction::take_over:
      if (game.screens.hides(layer())) break;
      world.is_replay() ? game.take_over_replay() : world.take_over();
      break;
    case WorldAction::toggle_parking_view:
      game.view.show_parking_lot(!game.view.shows_parking_lot, game.simulation(), preferences);
      break;
    case WorldAction::toggle_overlay: game.view.overlay_open = !game.view.overlay_open; break;
    case WorldAction::toggle_details:
      preferences.shows_details = !preferences.shows_details;
      game.profile.set_preferences(preferences);
      break;
    case WorldAction::toggle_mute:
      preferences.muted = !preferences.muted;
      game.profile.set_preferences(preferences);
      break;
    case WorldAction::save_replay: game.save_replay(world.session()); break;
    case WorldAction::toggle_bench:
      game.screens.close(Layer::menu);
      game.screens.open<BenchScreen>(world.session());
      break;
  }
}

void WorldScreen::hold_rewind(bool held, GameState& game) const {
  if (held && game.screens.hides(layer())) return;
  game.world.set_rewinding(held);
  if (const History& history = game.world.timeline().history(); held && history.is_too_large()) {
    game.notices.show(
        fmt::format("This world is too large to rewind: its history would not fit in {} MB.",
                    history.cap_bytes() >> 20U));
  }
}

TimelineView WorldScreen::timeline_view(const GameState& game) {
  const LiveWorld& world = game.world;
  const std::uint64_t playhead = world.seeking_to().value_or(world.timeline().now());
  return {.timeline = world.timeline(),
          .shots = world.shot_paths().all(),
          .playhead = playhead,
          .shown = last_minute_of(world.timeline(), playhead),
          .is_rewinding = world.rewinder().has_value()};
}

LiveWorld::AfterTick WorldScreen::after_tick(GameState& game) {
  return [this, &game] {
    const auto cause = game.simulation().budget().first_time_overload();
    if (cause && !game.world.timeline().is_in_past()) game.notices.show(describe(*cause), true);
    const Preferences& preferences = game.profile.preferences();
    if (!preferences.muted) game.world.play_sounds(game.view.camera.visible(), preferences.volume);
    on_tick(game);
  };
}

bool WorldScreen::can_aim(const GameState& game) const {
  const Simulation& simulation = game.simulation();
  if (const Duel* duel = simulation.duel()) return duel->phase() == Duel::Phase::aiming;
  const LevelState* level = simulation.level();
  return !simulation.cannon().out_of_ammo() && (level == nullptr || level->accepts_fire());
}

bool WorldScreen::draw_world(const GameState& game, WorldView& view) const {
  const Simulation& simulation = game.simulation();
  Camera shaken = game.view.camera;
  shaken.pan(game.view.viewport.size.y * game.world.effects().shake());
  const bool can_fire =
      can_aim(game) && !uses_pointer() && !game.screens.hides(layer()) && !game.world.rewinder();
  view.paint(simulation, shaken, game.world.effects(),
             {.alpha = game.world.alpha(),
              .pixel_ratio = game.view.viewport.pixel_ratio,
              .preview = can_fire && !game.view.shows_parking_lot,
              .ghost = game.world.ghost()});
  return true;
}

void WorldScreen::draw_ui(const GameState& game, Ui& ui) const {
  const Simulation& simulation = game.simulation();
  const GameStatus status = game.status();
  if (status.in_past || status.rewinding_pace > 0)
    frame_the_past(status.rewinding_pace > 0 ? 1 : 0.5F);
  if (simulation.duel() != nullptr)
    draw_tank_labels(simulation, status.match, game.view.camera, game.world.alpha());
  draw_score_popups(game.world.effects().popups(), game.view.camera,
                    status.preferences.reduced_motion);
  draw_refusal(game.world.effects().refusal(), simulation.cannon().position(), game.view.camera);
  if (game.view.shows_parking_lot) label_parking_lots(simulation, game.view.camera);
  ui.shows_world = true;
  const auto picture = draw_top_bars(simulation, status, place(), ui);
  draw_bottom_bars(game, ui);
  if (status.overlay_open && status.preferences.shows_details)
    draw_pool_details(simulation, game.history, status, ui);
  draw_own_panels(game, ui);
  if (picture && !status.preferences.reduced_motion && !status.shows_parking_lot)
    draw_pool_traffic(simulation.pool(), game.world.effects().traffic(), game.view.camera,
                      *picture);
  if (has_card(game)) return;

  // These lie over the sky, and take no room from the world.
  Area sky = ui.dock.room();
  if (draw_view_button(status, sky, ui.requests) > 0) {
    sky.width() > scaled(560) ? sky.high.x -= scaled(160) : sky.low.y += bar_height();
  }
  draw_over_sky(game, sky, ui);
}

void WorldScreen::draw_over_sky(const GameState& game, const Area& sky, Ui& /*ui*/) const {
  draw_caption(game.simulation(), game.status(), sky);
}

bool WorldScreen::has_card(const GameState& game) const {
  return game.screens.has(Layer::result);
}

}  // namespace salvo
