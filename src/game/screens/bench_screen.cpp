#include "game/screens/bench_screen.hpp"

#include <memory>
#include <stdexcept>

#include "game/screens/game_state.hpp"
#include "game/ui/bench_panel.hpp"
#include "game/ui/overlay.hpp"
#include "lab/bench/bench.hpp"
#include "platform/page.hpp"

namespace salvo {
namespace {

constexpr double bench_budget_s = 20;

BackgroundWork::Step bench_of(const Session& played, std::optional<BenchResult>& result) {
  const auto bench = std::make_shared<Bench>(played.replay(),
                                             BenchDef{.budget_s = bench_budget_s,
                                                      .times_idle_input = false,
                                                      .threads = played.simulation().thread_count(),
                                                      .clock_step_ms = platform::clock_step_ms()},
                                             played.history());
  return [bench, &result](const Progress& progress) {
    progress(bench->done());
    if (bench->step()) return true;
    result = bench->result();
    if (!result) throw std::runtime_error("Nothing has been played yet.");
    return false;
  };
}

}  // namespace

BenchScreen::BenchScreen(const Session& played)
    : Screen(Layer::bench), bench_(bench_of(played, result_)) {}

bool BenchScreen::handle(const Request& request, GameState& game) {
  if (is(request, LessonAction::start)) game.screens.close(layer());  // And it goes on behind.
  if (is(request, Navigation::back) || is(request, WorldAction::toggle_bench)) {
    game.screens.close(layer());
    return true;
  }
  return dispatch(request, [&](Navigation key) {
    if (key == Navigation::left || key == Navigation::right)
      shows_figures_ = key == Navigation::right;
    if (key != Navigation::confirm || bench_.running()) return;
    game.screens.close(layer());
    if (const auto size = offered_size(game)) game.screens.handle(Command(ResizePool{*size}), game);
  });
}

std::optional<std::uint32_t> BenchScreen::offered_size(const GameState& game) const {
  const BenchResult* found = result();
  if (found == nullptr || found->advice.peak_demand == 0 || game.world.is_replay() ||
      game.simulation().pool_is_fixed())
    return std::nullopt;
  return found->recommended_size();
}

void BenchScreen::on_new_scene(GameState& game) {
  game.screens.close(layer());
}

void BenchScreen::draw_ui(const GameState& game, Ui& ui) const {
  const bool both_fit = game.free_width() >= scaled(bench_panel_width);
  if (both_fit) draw_overlay(game.simulation(), game.history, game.status(), ui);
  draw_bench_panel(bench_, result_,
                   {.free_width = both_fit ? game.free_width() : game.view.viewport.size.x,
                    .shows_figures = shows_figures_,
                    .offered_size = offered_size(game)},
                   ui);
}

}  // namespace salvo
