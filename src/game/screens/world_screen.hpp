#pragma once

#include "game/screens/screen.hpp"
#include "game/state/live_world.hpp"
#include "game/ui/timeline_bar.hpp"
#include "game/ui/widgets.hpp"

namespace salvo {

/// What playing and watching have in common: a running world, its HUD and the overlay.
class WorldScreen : public Screen {
 public:
  WorldScreen() : Screen(Layer::world) {}

  void on_new_scene(GameState& game) override;
  bool draw_world(const GameState& game, WorldView& view) const final;
  void draw_ui(const GameState& game, Ui& ui) const final;
  void add_margins(const GameState& game, Margins& margins) const override;

 protected:
  void perform(WorldAction action, GameState& game);
  void hold_rewind(bool held, GameState& game) const;
  [[nodiscard]] static TimelineView timeline_view(const GameState& game);
  /// What to call after each tick: it gives the tick's warnings and sounds, then calls on_tick().
  [[nodiscard]] LiveWorld::AfterTick after_tick(GameState& game);

 private:
  /// Whether the cannon in play answers to this screen.
  [[nodiscard]] virtual bool can_aim(const GameState& game) const;
  /// Whose weapons are shown.
  [[nodiscard]] virtual const Cannon& own_cannon(const GameState& game) const;
  virtual void on_tick(GameState& /*game*/) {}
  /// Draws the panels that are this kind of screen's own, and takes their room out of `room`.
  virtual void draw_own_panels(const GameState& game, Area& room, Ui& ui) const = 0;
};

}  // namespace salvo
