#pragma once

#include "game/screens/world_screen.hpp"
#include "world/replay/replay.hpp"

namespace salvo {

/// Watching a replay, with pause, speed, rewind and seek. Precondition: the session has a player.
class WatchScreen : public WorldScreen {
 public:
  enum class AtEnd : std::uint8_t { stop, take_over };

  explicit WatchScreen(AtEnd at_end = AtEnd::stop) : at_end_(at_end) {}

  bool handle(const Request& request, GameState& game) override;
  void update(double elapsed_s, GameState& game) override;

 private:
  void draw_bottom_bars(const GameState& game, Ui& ui) const override;

  AtEnd at_end_;
};

/// The game, the editor and its unsaved work all wait for GameState::stop_watching().
void start_watching(Replay replay, GameState& game);
/// Runs through it as fast as it can, and then it becomes the game.
void play_on_from(Replay replay, GameState& game);

}  // namespace salvo
