#pragma once

#include "game/screens/screen.hpp"

namespace salvo {

/// Edit mode: the scene as built, with tools and an inspector. The world waits behind it.
class EditScreen : public Screen {
 public:
  EditScreen() : Screen(Layer::editor) {}

  bool handle(const Request& request, GameState& game) override;
  bool draw_world(const GameState& game, WorldView& view) const override;
  void draw_ui(const GameState& game, Ui& ui) const override;
  void add_margins(const GameState& game, Margins& margins) const override;
  [[nodiscard]] bool uses_pointer() const override { return true; }

 private:
  bool shows_inspector_ = true;
};

/// Opens it, with nothing selected.
void start_editing(GameState& game);

}  // namespace salvo
