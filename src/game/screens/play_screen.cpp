#include "game/screens/play_screen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "game/screens/comparison_screen.hpp"
#include "game/screens/edit_screen.hpp"
#include "game/screens/game_state.hpp"
#include "game/screens/menu_screens.hpp"
#include "game/state/follow.hpp"
#include "game/ui/drive_panel.hpp"
#include "game/ui/hints.hpp"
#include "game/ui/hud.hpp"
#include "game/ui/retake_panel.hpp"
#include "game/ui/weapon_bar.hpp"
#include "support/text.hpp"
#include "world/scene/shipped.hpp"

namespace salvo {
namespace {

void open_lesson(GameState& game) {
  try {
    game.documents.open_without_file(Lesson::scene());
    game.screens.open<PlayScreen>(Lesson(game.world));
  } catch (const std::runtime_error& error) {
    game.notices.show(error.what(), true);
  }
}

/// Not in a level, not to a script, and not to someone who is busy playing.
bool offers_lesson(const GameState& game) {
  const LiveWorldDef& def = game.world.def();
  return game.profile.preferences().offers_lesson && game.simulation().level() == nullptr &&
         game.view.overlay_open && game.simulation().cannon().rounds_fired() < 12 && !def.demo &&
         !def.uncapped && !def.tick_limit;
}

}  // namespace

bool PlayScreen::handle(const Request& request, GameState& game) {
  return dispatch(
      request,
      [&](const Command& command) {
        if (std::holds_alternative<SelectWeapon>(command))
          palette_.tool.reset();  // To shoot with it.
        apply(command, game);
      },
      [&](const Pointer& pointer) { use_hand(pointer, game); },
      [&](ChooseHandTool choice) { palette_.tool = choice.tool; },
      [&](ChooseBrushWidth choice) { palette_.brush_width_m = choice.width_m; },
      [&](SetSpeed change) { game.world.set_speed(change.speed); },
      [&](HoldRewind hold) { hold_rewind(hold.held, game); },
      [&](Seek target) { game.world.seek(target.tick); },
      [&](SetStretchEnd end) { game.world.set_stretch_end(end.tick); },
      [&](WorldAction action) { perform(action, game); },
      [&](PlayAction action) { perform(action, game); },
      [&](LessonAction action) { perform(action, game); },
      [&](Navigation key) {
        if (key == Navigation::back) show_levels(game);
      });
}

void PlayScreen::perform(PlayAction action, GameState& game) {
  switch (action) {
    case PlayAction::toggle_sandbox:
      sandbox_open_ = !sandbox_open_ && game.simulation().level() == nullptr;
      list_substances(game.simulation().scene());
      palette_.tool = sandbox_open_ ? HandTool(HandAction::grab) : std::nullopt;
      break;
    case PlayAction::toggle_editing:
      if (!game.screens.hides(layer())) start_editing(game);
      break;
  }
}

void PlayScreen::perform(LessonAction action, GameState& game) {
  Preferences preferences = game.profile.preferences();
  preferences.offers_lesson = false;
  game.profile.set_preferences(preferences);
  if (action == LessonAction::start) {
    game.documents.when_saved_or_discarded([&game] { open_lesson(game); });
  } else if (lesson_ && (action == LessonAction::leave || !lesson_->go_on(game.world))) {
    open_playground(game);
  }
}

void PlayScreen::apply(const Command& command, GameState& game) const {
  // Behind another screen the cannon and machines are out of reach, though letting go still counts.
  const auto* trigger = std::get_if<Trigger>(&command);
  const auto* drive = std::get_if<Drive>(&command);
  if (drive != nullptr && !uses_keys(game.simulation().scene(), drive->keys)) return;
  const bool works_cannon = std::holds_alternative<Aim>(command) ||
                            (trigger != nullptr && trigger->down) ||
                            (drive != nullptr && drive->direction != 0);
  if (works_cannon && game.screens.hides(layer())) return;

  const auto* resize = std::get_if<ResizePool>(&command);
  const std::uint32_t wanted =
      resize != nullptr ? resize->size : game.simulation().pool().def().size;
  game.world.apply(command);
  const Strategy strategy = game.simulation().settings().strategy;
  if (const std::uint32_t limit = pool_size_limit(strategy); wanted > limit) {
    game.notices.show(
        fmt::format("The pool is cut from {} to {}, which is the limit for the strategy “{}”.",
                    with_commas(wanted), with_commas(limit), name_of(strategy)));
  }
}

void PlayScreen::list_substances(const Scene& scene) {
  constexpr std::size_t most_offered = 23;  // Six rows of buttons.
  const std::vector<std::string_view> names = pourable_names(scene);
  palette_.substances.assign(names.begin(), names.end());
  palette_.substances.resize(std::min(names.size(), most_offered));
}

void PlayScreen::press_hand(b2Vec2 point, GameState& game) const {
  // A restart or a rewind may have put it back.
  if (game.simulation().paintbrush().width_m() != palette_.brush_width_m)
    game.world.apply(SetBrush{palette_.brush_width_m});
  std::visit(Overloaded{[&](HandAction action) {
                          game.world.apply(UseHand{action, point});
                        },
                        [&](Substance substance) {
                          game.world.apply(Pour{substance.index, point});
                        }},
             *palette_.tool);
}

void PlayScreen::use_hand(const Pointer& pointer, GameState& game) const {
  if (game.screens.hides(layer()) && pointer.phase != Pointer::Phase::release) return;
  if (palette_.tool && pointer.phase == Pointer::Phase::press) {
    press_hand(pointer.point, game);
  } else if (game.simulation().hand().grip() != nullptr ||
             game.simulation().paintbrush().is_down()) {
    game.world.apply(
        UseHand{pointer.phase == Pointer::Phase::move ? HandAction::drag : HandAction::let_go,
                pointer.point});
  }
}

void PlayScreen::update(double elapsed_s, GameState& game) {
  if (game.screens.hides(layer())) return game.world.set_rewinding(false);
  if (lesson_ && game.history.size() > 0 && !game.world.is_travelling())
    lesson_->update(game.history.ago(0), game.world);
  game.world.advance(elapsed_s, after_tick(game));
  if (const auto passes = game.world.take_finished_passes()) {
    game.screens.open<ComparisonScreen>(*passes);
    if (lesson_) lesson_->note_comparison();
  }
  follow_the_action(game.world, game.profile.preferences(), game.view);
}

void PlayScreen::on_tick(GameState& game) {
  if (!game.world.def().demo && !game.world.timeline().is_in_past())
    game.campaign.record_progress(game.simulation(), game.profile);
}

void PlayScreen::on_new_scene(GameState& game) {
  WorldScreen::on_new_scene(game);
  lesson_.reset();
  list_substances(game.simulation().scene());
  if (game.simulation().level() == nullptr) return;
  sandbox_open_ = false;
  palette_.tool.reset();
}

void PlayScreen::draw_bottom_bars(const GameState& game, Ui& ui) const {
  const Simulation& simulation = game.simulation();
  if (game.screens.has(Layer::result) && is_compact()) return;  // It needs the room.
  const Timeline& timeline = game.world.timeline();
  const Retake& retake = game.world.retake();
  TimelineView view = timeline_view(game);
  view.stretch = game.world.second_pass();
  if (view.stretch) view.shown.end = std::max(view.shown.end, view.stretch->end);
  if (timeline.is_in_past() && retake.changes_the_pool()) view.stretch = retake.stretch(timeline);

  const Cannon& cannon = simulation.cannon();
  const bool has_fire_button = game.view.device == Device::touch && !palette_.tool &&
                               std::ranges::any_of(cannon.weapons(), [](const WeaponDef& weapon) {
                                 return weapon.automatic || !weapon.ammo;
                               });
  const float drive_width = drive_bar_width(simulation.scene());
  const bool has_sheet =
      is_upright() &&
      (sandbox_open_ || (game.view.overlay_open && game.profile.preferences().shows_details));
  const std::size_t weapons = has_sheet ? 0 : cannon.weapons().size();
  const BottomBars bars =
      dock_bottom_bars(weapons, drive_width, least_timeline_bar_width(has_fire_button), ui.dock);
  if (drive_width > 0) draw_drive_bar(simulation, bars.drive, ui);
  if (weapons > 0) draw_weapon_bar(simulation, cannon, bars.weapons, ui.requests);
  draw_timeline_bar(view, game.status(), has_fire_button, bars.rest, ui);
}

void PlayScreen::draw_own_panels(const GameState& game, Ui& ui) const {
  if (sandbox_open_) {
    draw_sandbox_panel(game.simulation(), palette_, ui);
    draw_brush(palette_, game.view.camera);
  } else if (lesson_) {
    draw_lesson(lesson_->page(), game.view.overlay_open, game.profile.preferences().shows_details,
                ui);
  }
}

void PlayScreen::draw_over_sky(const GameState& game, const Area& sky, Ui& ui) const {
  const Timeline& timeline = game.world.timeline();
  Area rest = sky;
  if (timeline.is_in_past()) {
    const Retake& retake = game.world.retake();
    rest.low.y = draw_retake_panel(
                     {game.simulation(), game.world.paused(), retake.pool_then(),
                      retake.chosen_pool(), retake.stretch(timeline),
                      retake.changes_the_pool() && retake.pool_changed_later(game.world.session())},
                     sky, ui) +
                 dock_gap();
  } else if (!lesson_ && !sandbox_open_ && offers_lesson(game) && !is_compact() &&
             sky.width() > scaled(800)) {
    rest.high.x -= draw_lesson_offer(sky, ui);
  }
  draw_caption(game.simulation(), game.status(), rest);
  if (!palette_.tool && !timeline.is_in_past())
    draw_hints(game.simulation(), game.simulation().cannon(),
               game.profile.preferences().used_controls, ui);
}

}  // namespace salvo
