#pragma once

#include <cstdint>

#include "game/ui/requests.hpp"

namespace salvo {

struct GameState;
struct Ui;
class WorldView;

/// From back to front. Each holds one screen at most, and all but `result` hide the panels behind.
enum class Layer : std::uint8_t { world, result, editor, bench, menu, prompt };

/// One thing that the player can be doing, with its own state and input.
///
/// A screen keeps no reference to the game. It is handed it, and handed it const to draw, so
/// drawing can change the game only by a request in `ui.requests`.
class Screen {
 public:
  explicit Screen(Layer layer) : layer_(layer) {}
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  virtual ~Screen() = default;

  [[nodiscard]] Layer layer() const { return layer_; }

  /// False leaves the request to the screens behind.
  virtual bool handle(const Request& request, GameState& game) = 0;
  /// Once a frame, hidden or not.
  virtual void update(double /*elapsed_s*/, GameState& /*game*/) {}
  /// Another scene, or another version of it, has been started.
  virtual void on_new_scene(GameState& /*game*/) {}

  /// False leaves the world to the screens behind.
  virtual bool draw_world(const GameState& /*game*/, WorldView& /*view*/) const { return false; }
  virtual void draw_ui(const GameState& game, Ui& ui) const = 0;

  /// Whether the left button works a tool, and so gives Pointer requests and not trigger pulls.
  [[nodiscard]] virtual bool uses_pointer() const { return false; }
  /// Whether frames should be few, to leave the processor to work in the background.
  [[nodiscard]] virtual bool needs_processor() const { return false; }

 private:
  Layer layer_;
};

}  // namespace salvo
