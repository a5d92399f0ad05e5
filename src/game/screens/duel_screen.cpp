#include "game/screens/duel_screen.hpp"

#include "game/screens/duel_menu.hpp"
#include "game/screens/game_state.hpp"
#include "game/screens/link_screen.hpp"
#include "game/screens/menu_screens.hpp"
#include "game/state/follow.hpp"
#include "game/ui/duel_cards.hpp"
#include "game/ui/duel_hud.hpp"
#include "game/ui/hints.hpp"
#include "game/ui/hud.hpp"
#include "game/ui/theme.hpp"
#include "game/ui/weapon_bar.hpp"

namespace salvo {
namespace {

constexpr double pause_s = 0.9;
constexpr double winning_shot_speed = 0.3;
/// Round the winning blow.
constexpr std::uint64_t ticks_shown_before = 55;
constexpr std::uint64_t ticks_shown_after = 35;

const Duel& duel_of(const GameState& game) {
  return *game.simulation().duel();
}

/// Precondition: a tank has been destroyed.
PlayerId loser_of(const Duel& duel) {
  return duel.tank(0).health() == 0 ? 0 : 1;
}

/// The world must not go on then, or something could befall a tank whose player cannot move it.
bool awaits_link(const GameState& game) {
  const Duel& duel = duel_of(game);
  return duel.phase() == Duel::Phase::aiming && game.match.remote == duel.player() &&
         !game.world.timeline().is_in_past();
}

/// The one whose weapons are shown.
const Cannon& own_cannon(const GameState& game) {
  const PlayerId player = duel_of(game).player();
  return game.simulation().cannons()[game.match.is_here(player) ? player : rival_of(player)];
}

/// In a match by link, the player here goes by the name in the settings.
void take_own_name(GameState& game) {
  const std::string& name = game.profile.preferences().name;
  if (game.match.remote && !name.empty()) game.match.names.at(rival_of(*game.match.remote)) = name;
}

}  // namespace

DuelScreen::DuelScreen(const GameState& game)
    : hold_s_(duel_of(game).phase() == Duel::Phase::aiming ? 0 : pause_s) {}

bool DuelScreen::handle(const Request& request, GameState& game) {
  const bool is_in_front = !game.screens.hides(layer());
  const bool copies = is(request, ResultAction::copy_link) || is(request, EditAction::copy);
  if (is_in_front && copies) {
    save(game);
    if (game.match.remote) copy_link(game.match.link_to(turns_), "this match", game);
    return true;
  }
  if (is(request, DuelAction::play) || is(request, Navigation::back)) {
    show_ == Show::slow_motion ? show_result(game) : show_duel_menu(game);
    return true;
  }
  if (is(request, LessonAction::start)) {
    open_playground(game);  // Its screen gives the lesson.
    return game.simulation().duel() != nullptr || game.screens.handle(request, game);
  }
  if (is(request, DuelAction::finish_here) && awaits_link(game)) {
    forget_match(path_of(game.match));
    game.match.remote.reset();
    save(game);
    return true;
  }
  if (is(request, ResultAction::watch_again) && is_in_front && show_ == Show::result) {
    show_winning_shot(game);
    return true;
  }
  return dispatch(
      request, [&](const Command& command) { apply(command, game); },
      [&](WorldAction action) { perform_in_duel(action, game); },
      [&](const Preferences& preferences) { game.profile.set_preferences(preferences); },
      [&](HoldRewind hold) {
        if (hold.held && is_in_front) game.notices.show("There is no rewinding in a duel.");
      });
}

void DuelScreen::apply(const Command& command, GameState& game) {
  const Duel& duel = duel_of(game);
  const auto* trigger = std::get_if<Trigger>(&command);
  const auto* drive = std::get_if<Drive>(&command);
  const bool is_hidden = game.screens.hides(layer());
  if (show_ == Show::slow_motion && trigger != nullptr && trigger->down && !is_hidden)
    return show_result(game);

  if (!can_aim(game) || !player_of(command)) return;
  if (trigger != nullptr && (!trigger->down || game.world.paused())) return;
  // A key that is held is told of in every frame.
  if (drive != nullptr &&
      (drive->keys != KeyPair::a_d || drive->direction == duel.held_direction()))
    return;
  if (is_hidden && (drive == nullptr || drive->direction != 0)) return;
  game.world.apply(given_by(duel.player(), command));
}

void DuelScreen::perform_in_duel(WorldAction action, GameState& game) {
  if (action == WorldAction::restart) {
    if (game.screens.hides(layer())) return;
    duel_of(game).finish() || show_ != Show::match ? start_rematch(game) : show_duel_menu(game);
    return;
  }
  const bool moves_time = action == WorldAction::take_over || action == WorldAction::single_step;
  if (!moves_time || (show_ == Show::match && !awaits_link(game))) perform(action, game);
}

void DuelScreen::update(double elapsed_s, GameState& game) {
  take_own_name(game);
  if (game.screens.hides(layer())) return;
  if (show_ == Show::slow_motion) run_slow_motion(game);
  if (show_ == Show::match && duel_of(game).phase() == Duel::Phase::over) show_winning_shot(game);

  hold_s_ -= elapsed_s;
  if (hold_s_ > 0 || awaits_link(game)) {
    game.world.idle(elapsed_s);
  } else {
    game.world.advance(elapsed_s, after_tick(game));
  }
  if (awaits_link(game)) game.world.set_paused(false);
  if (has_unsaved_move(game)) save(game);
  if (show_ != Show::slow_motion)
    follow_the_action(game.world, game.profile.preferences(), game.view);
}

void DuelScreen::on_tick(GameState& game) {
  if (show_ != Show::match) return;
  note_winning_blow(game.simulation());
  if (awaits_link(game)) {
    game.world.stand_still();
    hold_s_ = pause_s;
  }
  // Fast-forward is for the wait.
  if (can_aim(game) && game.world.speed() == fast_forward_speed) game.world.set_speed(1);
}

bool DuelScreen::has_unsaved_move(const GameState& game) const {
  const Duel& duel = duel_of(game);
  return show_ == Show::match && duel.driven_direction() == 0 &&
         (duel.turns().size() != turns_.size() || duel.presses_so_far().size() != presses_saved_);
}

/// As each shot is fired and each drive ends, so that a reload cannot take one back.
void DuelScreen::save(GameState& game) {
  const Duel& duel = duel_of(game);
  if (show_ == Show::slow_motion) return;
  const auto presses = duel.presses_so_far();
  turns_ = duel.turns();
  presses_saved_ = presses.size();
  // A timed or scripted run is not the player's match.
  if (!game.match.seed || game.world.def().tick_limit) return;

  const bool is_over = duel.phase() == Duel::Phase::over;
  // One by link is kept, since its last link may not have been sent.
  if (is_over && !game.match.remote) {
    forget_match(path_of(game.match));
  } else {
    for (const std::string& failure :
         save_match({game.match, turns_, {presses.begin(), presses.end()}, is_over}))
      game.notices.show(failure, true);
    game.store.when_durable({path_of(game.match)}, [] {});  // Which hurries a browser on.
  }
  note_saved_matches(game);
}

// ---- The winning shot ----

void DuelScreen::note_winning_blow(const Simulation& simulation) {
  for (const Event& event : simulation.events()) {
    if (event.type == Event::Type::turn) caught_fire_at_ = {};
    if (event.type == Event::Type::hurt && event.harm == Harm::fire &&
        !caught_fire_at_.at(event.player))
      caught_fire_at_.at(event.player) = simulation.ticks();
  }
  const Duel& duel = *simulation.duel();
  if (!duel.finish() || struck_at_) return;
  const bool burnt = duel.finish()->harm == Harm::fire;
  struck_at_ =
      burnt ? caught_fire_at_.at(loser_of(duel)).value_or(simulation.ticks()) : simulation.ticks();
}

bool DuelScreen::can_show_winning_shot(const GameState& game) const {
  const auto& finish = duel_of(game).finish();
  return game.world.timeline().history().is_on() && finish && finish->harm != Harm::drowning &&
         struck_at_;
}

void DuelScreen::show_winning_shot(GameState& game) {
  if (show_ == Show::match) save(game);
  if (!can_show_winning_shot(game)) return show_result(game);

  const Duel& duel = duel_of(game);
  const b2Vec2 loser = duel.tank(loser_of(duel)).position();
  if (!game.profile.preferences().reduced_motion)
    game.view.camera.glide_to({loser - b2Vec2(17, 6), loser + b2Vec2(17, 13)}, 0.25F);
  show_ = Show::slow_motion;
  game.world.seek(*struck_at_ - std::min(*struck_at_, ticks_shown_before));
}

void DuelScreen::run_slow_motion(GameState& game) {
  if (game.world.is_travelling()) return;
  if (game.simulation().ticks() >= *struck_at_ + ticks_shown_after) return show_result(game);
  game.world.set_paused(false);
  game.world.set_speed(winning_shot_speed);
}

void DuelScreen::show_result(GameState& game) {
  show_ = Show::result;
  game.world.go_to_present();
  game.view.show_parking_lot(false, game.simulation(), game.profile.preferences());
}

// ---- Drawing ----

bool DuelScreen::can_aim(const GameState& game) const {
  const Duel& duel = duel_of(game);
  return show_ == Show::match && duel.phase() == Duel::Phase::aiming &&
         game.match.is_here(duel.player());
}

bool DuelScreen::has_card(const GameState& game) const {
  return awaits_link(game) ? hold_s_ <= 0
                           : show_ == Show::result && duel_of(game).phase() == Duel::Phase::over;
}

void DuelScreen::draw_bottom_bars(const GameState& game, Ui& ui) const {
  if (has_card(game)) return;
  const BottomBars bars =
      dock_bottom_bars(own_cannon(game).weapons().size(), 0, driving_bar_width(), ui.dock);
  draw_weapon_bar(game.simulation(), own_cannon(game), bars.weapons, ui.requests);
  Area driving = bars.rest;
  driving.low.x = std::max(driving.low.x, driving.high.x - 1.3F * driving_bar_width());
  draw_driving_bar(game.simulation(), can_aim(game), driving, ui);
}

void DuelScreen::draw_own_panels(const GameState& game, Ui& ui) const {
  if (!has_card(game)) return;
  awaits_link(game)
      ? draw_link_card(game.status(), ui)
      : draw_duel_result(game.simulation(), game.status(), can_show_winning_shot(game), ui);
}

void DuelScreen::draw_over_sky(const GameState& game, const Area& sky, Ui& ui) const {
  draw_caption(game.simulation(), game.status(), sky);
  if (can_aim(game))
    draw_hints(game.simulation(), own_cannon(game), game.profile.preferences().used_controls, ui);
}

}  // namespace salvo
