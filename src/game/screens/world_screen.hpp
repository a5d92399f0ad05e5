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

 protected:
  void perform(WorldAction action, GameState& game);
  void hold_rewind(bool held, GameState& game) const;
  [[nodiscard]] static TimelineView timeline_view(const GameState& game);
  /// What to call after each tick: it gives the tick's warnings and sounds, then calls on_tick().
  [[nodiscard]] LiveWorld::AfterTick after_tick(GameState& game);

 private:
  /// Whether the cannon in play answers to this screen.
  [[nodiscard]] virtual bool can_aim(const GameState& game) const;
  /// The one that is lit.
  [[nodiscard]] virtual std::optional<Place> place() const { return std::nullopt; }
  /// Whether a card has taken the place of the caption.
  [[nodiscard]] virtual bool has_card(const GameState& game) const;
  virtual void on_tick(GameState& /*game*/) {}

  // In this order, each with the room that those before have left in the dock:
  virtual void draw_bottom_bars(const GameState& game, Ui& ui) const = 0;
  virtual void draw_own_panels(const GameState& /*game*/, Ui& /*ui*/) const {}
  virtual void draw_over_sky(const GameState& game, const Area& sky, Ui& ui) const;
};

}  // namespace salvo
