#pragma once

#include "game/screens/world_screen.hpp"
#include "world/replay/replay.hpp"

namespace salvo {

/// Watching a replay, with pause, speed, rewind and seek. Precondition: the session has a player.
class WatchScreen : public WorldScreen {
 public:
  bool handle(const Request& request, GameState& game) override;
  void update(double elapsed_s, GameState& game) override;

 private:
  void draw_bottom_bars(const GameState& game, Ui& ui) const override;
};

/// The game, the editor and its unsaved work all wait for GameState::stop_watching().
void start_watching(Replay replay, GameState& game);

}  // namespace salvo
