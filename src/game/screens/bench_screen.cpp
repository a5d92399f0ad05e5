#include "game/screens/bench_screen.hpp"

#include <memory>

#include "game/screens/game_state.hpp"
#include "game/ui/bench_panel.hpp"
#include "platform/page.hpp"

namespace salvo {
namespace {

constexpr double bench_budget_s = 20;

BenchDef bench_def_for(const Session& played) {
  return {.budget_s = bench_budget_s,
          .times_idle_input = false,
          .threads = played.simulation().thread_count(),
          .clock_step_ms = platform::clock_step_ms()};
}

}  // namespace

BenchScreen::BenchScreen(const Session& played)
    : Screen(Layer::bench),
      bench_(std::make_unique<Bench>(played.replay(), bench_def_for(played), Played::in(played))) {}

void BenchScreen::update(double /*elapsed_s*/, GameState& /*game*/) {
  if (!bench_) return;
  work_.advance(*bench_);
  if (work_.running()) return;
  if (work_.error().empty()) result_ = bench_->result();
  if (work_.error().empty() && !result_) work_.fail("Nothing has been played yet.");
  bench_.reset();
}

bool BenchScreen::handle(const Request& request, GameState& game) {
  if (is(request, LessonAction::start)) game.screens.close(layer());  // And it goes on behind.
  if (is(request, Navigation::back) || is(request, WorldAction::toggle_bench)) {
    game.screens.close(layer());
    return true;
  }
  return dispatch(request, [&](Navigation key) {
    if (key == Navigation::left || key == Navigation::right)
      shows_figures_ = key == Navigation::right;
    if (key != Navigation::confirm || work_.running()) return;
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
  draw_bench_panel(work_, result_,
                   {.shows_figures = shows_figures_, .offered_size = offered_size(game)}, ui);
}

}  // namespace salvo
