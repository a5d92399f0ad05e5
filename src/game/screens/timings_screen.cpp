#include "game/screens/timings_screen.hpp"

#include <utility>

#include "game/screens/game_state.hpp"
#include "game/ui/menu_panels.hpp"
#include "game/ui/ui.hpp"

namespace salvo {

TimingsScreen::TimingsScreen(std::filesystem::path log)
    : Screen(Layer::menu), path_(std::move(log)) {}

TimingsScreen::TimingsScreen() : Screen(Layer::menu) {}

bool TimingsScreen::handle(const Request& request, GameState& game) {
  if (!is(request, Navigation::back)) return false;
  game.screens.close(layer());
  return true;
}

void TimingsScreen::on_new_scene(GameState& game) {
  game.screens.close(layer());
}

void TimingsScreen::draw_ui(const GameState& game, Ui& ui) const {
  dim_world();
  begin_dialog("timings", 460, ImGui::GetIO().DisplaySize.x);
  wrapped_text(path_.empty() ? game.recording.status().path : path_.string());
  if (ImGui::Button("Close")) ui.requests.emplace_back(Navigation::back);
  ImGui::End();
}

}  // namespace salvo
