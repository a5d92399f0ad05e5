#include "game/screens/bench_screen.hpp"

#include "game/screens/game_state.hpp"
#include "game/ui/bench_panel.hpp"
#include "game/ui/overlay.hpp"

namespace salvo {
namespace {

constexpr double bench_budget_s = 15;

Replay bench_input_from(const Session& played) {
  Replay input = played.replay();
  // The size advised is for the mode now in use.
  input.settings.flight = played.simulation().settings().flight;
  return input;
}

}  // namespace

BenchScreen::BenchScreen(const Session& played)
    : Screen(Layer::bench),
      bench_(bench_input_from(played),
             {.budget_s = bench_budget_s, .threads = played.simulation().thread_count()}) {}

bool BenchScreen::handle(const Request& request, GameState& game) {
  if (is(request, LessonAction::start)) game.screens.close(layer());  // And it goes on behind.
  if (is(request, Navigation::back) || is(request, WorldAction::toggle_bench)) {
    game.screens.close(layer());
    return true;
  }
  return dispatch(request, [&](Navigation key) {
    if (key == Navigation::left || key == Navigation::right)
      shows_figures_ = key == Navigation::right;
  });
}

void BenchScreen::on_new_scene(GameState& game) {
  game.screens.close(layer());
}

void BenchScreen::draw_ui(const GameState& game, Ui& ui) const {
  const bool both_fit = game.free_width() >= scaled(bench_panel_width);
  if (both_fit) draw_overlay(game.simulation(), game.history, game.status(), ui);
  draw_bench_panel(bench_,
                   {.free_width = both_fit ? game.free_width() : game.view.viewport.size.x,
                    .shows_figures = shows_figures_,
                    .can_resize = !game.world.is_replay() && !game.simulation().pool_is_fixed()},
                   ui);
}

}  // namespace salvo
