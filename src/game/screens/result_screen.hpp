#pragma once

#include <cstdint>
#include <optional>

#include "game/screens/screen.hpp"

namespace salvo {

/// The card of a level that is won or lost, or that seems lost. The world runs on behind it.
class ResultScreen : public Screen {
 public:
  ResultScreen() : Screen(Layer::result) {}

  /// It may be open only while this holds.
  static bool is_due(const GameState& game);

  bool handle(const Request& request, GameState& game) override;
  void update(double elapsed_s, GameState& game) override;
  void draw_ui(const GameState& game, Ui& ui) const override;

 private:
  void watch_again(GameState& game) const;
  void copy_attempt(GameState& game) const;

  float age_s_ = 0;
  std::optional<std::uint64_t> decided_at_;  ///< The tick.
};

/// After the last level, over fireworks that the player can fire into.
class EndingScreen : public Screen {
 public:
  EndingScreen() : Screen(Layer::result) {}

  bool handle(const Request& request, GameState& game) override;
  void on_new_scene(GameState& game) override;
  void draw_ui(const GameState& game, Ui& ui) const override;
};

}  // namespace salvo
