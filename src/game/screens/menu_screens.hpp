#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "game/screens/screen.hpp"
#include "game/ui/gallery_card.hpp"

namespace salvo {

/// A panel over the dimmed world, worked by the mouse, or by the arrow keys, Enter and Esc.
class MenuScreen : public Screen {
 public:
  explicit MenuScreen(std::size_t focus = 0) : Screen(Layer::menu), focus_(focus) {}

  bool handle(const Request& request, GameState& game) override;
  void update(double elapsed_s, GameState& game) override;
  void on_new_scene(GameState& game) final;
  void draw_ui(const GameState& game, Ui& ui) const final;

 protected:
  /// The item that the keyboard is on.
  [[nodiscard]] std::size_t focus() const { return focus_; }
  void move_focus(int steps, std::size_t last);
  /// For a few frames after it has opened or the focus has moved, and not while the wheel is used.
  [[nodiscard]] bool scrolls_to_focus() const { return frames_to_scroll_ > 0; }

 private:
  /// An arrow key or Enter.
  virtual void navigate(Navigation key, GameState& game) = 0;
  /// What its panel's buttons ask for. False for any other request.
  virtual bool handle_choice(const Request& /*request*/, GameState& /*game*/) { return false; }
  virtual void draw_panel(const GameState& game, Ui& ui) const = 0;

  std::size_t focus_;
  int frames_to_scroll_ = 4;
};

class LevelsScreen : public MenuScreen {
 public:
  using MenuScreen::MenuScreen;

 private:
  void navigate(Navigation key, GameState& game) override;
  bool handle_choice(const Request& request, GameState& game) override;
  void draw_panel(const GameState& game, Ui& ui) const override;
};

/// The player's own scenes and levels, and the shipped scenes.
class GalleryScreen : public MenuScreen {
 public:
  explicit GalleryScreen(std::vector<GalleryCard> cards) : cards_(std::move(cards)) {}

 private:
  void navigate(Navigation key, GameState& game) override;
  bool handle_choice(const Request& request, GameState& game) override;
  void draw_panel(const GameState& game, Ui& ui) const override;
  void open(std::size_t index, GameState& game) const;

  std::vector<GalleryCard> cards_;
};

class MainMenuScreen : public MenuScreen {
 public:
  bool handle(const Request& request, GameState& game) override;

 private:
  void navigate(Navigation key, GameState& game) override;
  void draw_panel(const GameState& game, Ui& ui) const override;
};

class HelpScreen : public MenuScreen {
  void navigate(Navigation key, GameState& game) override;
  void draw_panel(const GameState& game, Ui& ui) const override;
};

class SettingsScreen : public MenuScreen {
  void navigate(Navigation key, GameState& game) override;
  bool handle_choice(const Request& request, GameState& game) override;
  void draw_panel(const GameState& game, Ui& ui) const override;
};

/// Each opens its screen, or gives a notice if the shipped scenes cannot be read.
void show_levels(GameState& game);
void show_gallery(GameState& game);
/// Asks first about unsaved edits. One past the last level is the playground.
void open_level(std::size_t index, GameState& game);
/// Likewise. `then` is called once the scene is open.
void open_playground(GameState& game, const std::function<void()>& then = {});
void open_scene_named(const std::string& name, GameState& game,
                      const std::function<void()>& then = {});

}  // namespace salvo
