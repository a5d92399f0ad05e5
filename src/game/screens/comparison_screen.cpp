#include "game/screens/comparison_screen.hpp"

#include "game/screens/game_state.hpp"
#include "game/ui/comparison_panel.hpp"
#include "platform/page.hpp"

namespace salvo {

ComparisonScreen::ComparisonScreen(const TwoPasses& passes)
    : Screen(Layer::bench), comparison_(passes, platform::clock_step_ms()) {}

bool ComparisonScreen::handle(const Request& request, GameState& game) {
  if (is(request, WorldAction::restart) || is(request, LessonAction::start))
    game.screens.close(layer());  // And it goes on behind.
  if (is(request, Navigation::left)) {
    game.screens.close(layer());
    game.world.undo_second_pass();
    return true;
  }
  if (is(request, Navigation::back) && work_.running()) return handle(Navigation::left, game);
  if (is(request, Navigation::back) || is(request, Navigation::confirm) ||
      is(request, WorldAction::toggle_pause)) {
    game.screens.close(layer());
    game.world.set_paused(false);
    return true;
  }
  return std::holds_alternative<Navigation>(request);
}

void ComparisonScreen::on_new_scene(GameState& game) {
  game.screens.close(layer());
}

void ComparisonScreen::draw_ui(const GameState& /*game*/, Ui& ui) const {
  draw_comparison_panel(work_, comparison_.result(), ui);
}

}  // namespace salvo
