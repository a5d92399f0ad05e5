#include "game/screens/world_screen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "game/render/world_view.hpp"
#include "game/screens/bench_screen.hpp"
#include "game/screens/game_state.hpp"
#include "game/ui/duel_hud.hpp"
#include "game/ui/hud.hpp"
#include "game/ui/level_panels.hpp"
#include "game/ui/overlay.hpp"
#include "game/ui/parking_inset.hpp"
#include "game/ui/weapon_bar.hpp"
#include "support/output_kinds.hpp"
#include "world/replay/replay_file.hpp"

namespace salvo {
namespace {

constexpr double slow_motion_speed = 0.25;

/// Takes and gives the lower edge of the panels on the left.
float place_scoreboard(const GameState& game, float left_bottom, float overlay_bottom) {
  const Simulation& simulation = game.simulation();
  // Beside the title if there is room, and otherwise under whichever corner is shorter.
  if (game.free_width() > scaled(900)) {
    draw_scoreboard(simulation, {game.free_width() - scaled(4), scaled(10)}, 1);
  } else if (!game.view.overlay_open) {
    draw_scoreboard(simulation,
                    {game.view.viewport.size.x - scaled(10), overlay_bottom + scaled(6)}, 1);
  } else if (simulation.level()->outcome() == Outcome::playing) {
    return draw_scoreboard(simulation, {scaled(20), left_bottom}, 0);
  }
  return left_bottom;
}

/// Likewise. It goes between the title and the overlay if there is room, and else under the title.
float place_duel_scoreboard(const GameState& game, const GameStatus& status, float left_bottom) {
  const float half = scaled(duel_scoreboard_width) / 2;
  const float middle = std::max(game.view.viewport.size.x / 2, scaled(450) + half);
  const bool fits = middle + half <= game.free_width();
  return std::max(left_bottom, draw_duel_scoreboard(game.simulation(), status,
                                                    fits ? ImVec2(middle, scaled(10))
                                                         : ImVec2(scaled(20) + half, left_bottom)));
}

/// Under the overlay if that leaves room, and otherwise beside it if the window is wide.
std::optional<Area> place_for_inset(const GameState& game, float overlay_bottom) {
  const b2Vec2 size = game.view.viewport.size;
  const float margin = scaled(overlay_margin);
  const float width = scaled(overlay_width) - 2 * margin;
  const float top = overlay_bottom + margin;
  const float height = std::min(size.y - margin - top, scaled(most_inset_height));
  if (height >= scaled(least_inset_height))
    return Area{{size.x - margin - width, top}, {size.x - margin, top + height}};
  const float right = game.free_width();
  if (right < scaled(880) || game.simulation().level() != nullptr ||
      game.simulation().duel() != nullptr)
    return std::nullopt;
  return Area{{right - width, margin}, {right, margin + scaled(least_inset_height)}};
}

}  // namespace

void WorldScreen::on_new_scene(GameState& game) {
  game.history.clear();
}

void WorldScreen::perform(WorldAction action, GameState& game) {
  LiveWorld& world = game.world;
  Preferences preferences = game.profile.preferences();
  switch (action) {
    case WorldAction::restart: world.restart(); break;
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
    case WorldAction::save_replay:
      game.save_user_file("replays", "replay", output_kinds::replay,
                          [&](const TextSink& sink) { sink(to_text(world.session().replay())); });
      break;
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

const Cannon& WorldScreen::own_cannon(const GameState& game) const {
  return game.simulation().cannon();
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
  const b2Vec2 size = game.view.viewport.size;
  const float free_width = game.free_width();
  if (status.in_past || status.rewinding_pace > 0)
    frame_the_past(status.rewinding_pace > 0 ? 1 : 0.5F);
  if (simulation.duel() != nullptr)
    draw_tank_labels(simulation, status.match, game.view.camera, game.world.alpha());
  draw_score_popups(game.world.effects().popups(), game.view.camera,
                    status.preferences.reduced_motion);
  draw_refusal(game.world.effects().refusal(), simulation.cannon().position(), game.view.camera);
  if (game.view.shows_parking_lot) label_parking_lots(simulation, game.view.camera);
  Area room{{0, draw_hud(simulation, status, free_width, ui.requests)}, {free_width, size.y}};
  draw_own_panels(game, room, ui);
  draw_weapon_bar(simulation, own_cannon(game), game.bottom_width(), room.high.y, ui.requests);
  const float overlay_bottom = draw_overlay(simulation, game.history, status, ui);
  if (const auto area = status.overlay_open ? place_for_inset(game, overlay_bottom) : std::nullopt)
    draw_parking_inset(simulation.pool(), game.world.effects().traffic(), game.view.camera, status,
                       *area, ui);
  if (simulation.level() != nullptr)
    room.low.y = place_scoreboard(game, room.low.y, overlay_bottom);
  if (simulation.duel() != nullptr) room.low.y = place_duel_scoreboard(game, status, room.low.y);
  room.low.y += scaled(6);
  ui.notice_room = room;
}

void WorldScreen::add_margins(const GameState& game, Margins& margins) const {
  if (game.view.overlay_open) margins.right = overlay_width;
}

}  // namespace salvo
