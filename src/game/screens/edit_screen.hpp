#pragma once

#include "game/screens/screen.hpp"

namespace salvo {

/// Edit mode: the scene as built, with tools and an inspector. The world waits behind it.
class EditScreen : public Screen {
 public:
  explicit EditScreen(bool shows_inspector)
      : Screen(Layer::editor), shows_inspector_(shows_inspector) {}

  bool handle(const Request& request, GameState& game) override;
  bool draw_world(const GameState& game, WorldView& view) const override;
  void draw_ui(const GameState& game, Ui& ui) const override;
  [[nodiscard]] bool uses_pointer() const override { return true; }

 private:
  bool shows_inspector_;
};

/// Opens it, with nothing selected.
void start_editing(GameState& game);
/// Plays what has been built. Precondition: the editor is open.
void stop_editing(GameState& game);

}  // namespace salvo
