#include "game/screens/menu_screens.hpp"

#include <algorithm>

#include "game/screens/game_state.hpp"
#include "game/state/gallery.hpp"
#include "game/ui/level_picker.hpp"
#include "game/ui/menu_panels.hpp"
#include "game/ui/navigation.hpp"
#include "game/ui/ui.hpp"
#include "support/errors.hpp"
#include "world/scene/scene_catalogue.hpp"

namespace salvo {
namespace {

int steps_right(Navigation key) {
  return (key == Navigation::right ? 1 : 0) - (key == Navigation::left ? 1 : 0);
}

int steps_down(Navigation key) {
  return (key == Navigation::down ? 1 : 0) - (key == Navigation::up ? 1 : 0);
}

int steps_among_cards(Navigation key, int columns) {
  return steps_right(key) + steps_down(key) * columns;
}

bool load_campaign(GameState& game) {
  try {
    game.campaign.load();
    return true;
  } catch (const InputError& error) {
    game.notices.show(error.what(), true);
    return false;
  }
}

void open_shipped_scene(const Scene& scene, GameState& game,
                        const std::function<void()>& then = {}) {
  game.documents.when_saved_or_discarded([&game, scene, then] {
    game.documents.open_without_file(scene);
    if (then) then();
  });
}

}  // namespace

void show_levels(GameState& game) {
  if (!load_campaign(game)) return;
  game.screens.open<LevelsScreen>(
      game.campaign.current().value_or(game.campaign.first_unwon(game.profile)));
}

void show_gallery(GameState& game) {
  if (load_campaign(game))
    game.screens.open<GalleryScreen>(gallery_cards(game.campaign.gallery(), game.profile));
}

void open_level(std::size_t index, GameState& game) {
  const auto& levels = game.campaign.levels();
  index < levels.size() ? open_shipped_scene(levels[index].scene, game) : open_playground(game);
}

void open_playground(GameState& game, const std::function<void()>& then) {
  open_scene_named("playground", game, then);
}

void open_scene_named(const std::string& name, GameState& game, const std::function<void()>& then) {
  try {
    open_shipped_scene(load_scene(name), game, then);
  } catch (const InputError& error) {
    game.notices.show(error.what(), true);
  }
}

bool MenuScreen::handle(const Request& request, GameState& game) {
  const auto* key = std::get_if<Navigation>(&request);
  if (key == nullptr) return handle_choice(request, game);
  *key == Navigation::back ? game.screens.close(layer()) : navigate(*key, game);
  return true;
}

void MenuScreen::update(double /*elapsed_s*/, GameState& /*game*/) {
  frames_to_scroll_ = std::max(frames_to_scroll_ - 1, 0);
}

void MenuScreen::on_new_scene(GameState& game) {
  game.screens.close(layer());
}

void MenuScreen::draw_ui(const GameState& game, Ui& ui) const {
  dim_world();
  draw_panel(game, ui);
}

void MenuScreen::move_focus(int steps, std::size_t last) {
  focus_ = static_cast<std::size_t>(
      std::clamp(static_cast<int>(focus_) + steps, 0, static_cast<int>(last)));
  frames_to_scroll_ = 2;
}

void LevelsScreen::navigate(Navigation key, GameState& game) {
  if (key == Navigation::confirm) open_level(focus(), game);
  move_focus(steps_among_cards(key, card_columns()), game.campaign.levels().size());
}

bool LevelsScreen::handle_choice(const Request& request, GameState& game) {
  return dispatch(request, [&](OpenLevel level) { open_level(level.index, game); });
}

void LevelsScreen::draw_panel(const GameState& game, Ui& ui) const {
  draw_level_picker(game.campaign.levels(), game.profile, focus(), scrolls_to_focus(), ui.requests);
}

void GalleryScreen::navigate(Navigation key, GameState& game) {
  if (cards_.empty()) return;
  if (key == Navigation::confirm) open(focus(), game);
  move_focus(steps_among_cards(key, card_columns()), cards_.size() - 1);
}

bool GalleryScreen::handle_choice(const Request& request, GameState& game) {
  return dispatch(request, [&](OpenFromGallery card) { open(card.index, game); });
}

void GalleryScreen::draw_panel(const GameState& /*game*/, Ui& ui) const {
  draw_gallery(cards_, focus(), scrolls_to_focus(), ui.stills, ui.requests);
}

void GalleryScreen::open(std::size_t index, GameState& game) const {
  const GalleryCard& card = cards_.at(index);
  card.file.empty() ? open_shipped_scene(card.scene, game) : game.documents.open(card.file);
}

bool MainMenuScreen::handle(const Request& request, GameState& game) {
  if (MenuScreen::handle(request, game)) return true;
  if (is(request, WorldAction::restart) || is(request, LessonAction::start))
    game.screens.close(layer());
  return false;
}

void MainMenuScreen::navigate(Navigation key, GameState& game) {
  if (key == Navigation::confirm) game.screens.close(layer());
}

void MainMenuScreen::draw_panel(const GameState& game, Ui& ui) const {
  draw_main_menu(game.status(), ui.requests);
}

void HelpScreen::navigate(Navigation key, GameState& game) {
  if (key == Navigation::confirm) game.screens.close(layer());
}

void HelpScreen::draw_panel(const GameState& game, Ui& ui) const {
  draw_help(game.simulation().duel() != nullptr, ui.requests);
}

void SettingsScreen::navigate(Navigation key, GameState& game) {
  if (steps_down(key) != 0) {
    move_focus(steps_down(key), settings_rows - 1);
    return;
  }
  game.profile.set_preferences(
      adjusted(game.profile.preferences(), focus(), key == Navigation::left ? -1 : 1));
}

bool SettingsScreen::handle_choice(const Request& request, GameState& game) {
  return dispatch(
      request, [&](const Preferences& preferences) { game.profile.set_preferences(preferences); });
}

void SettingsScreen::draw_panel(const GameState& game, Ui& ui) const {
  draw_settings(game.profile.preferences(), focus(), ui.requests);
}

}  // namespace salvo
