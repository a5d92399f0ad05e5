#pragma once

#include <optional>

#include "game/app/game.hpp"
#include "game/app/window.hpp"
#include "support/stopwatch.hpp"

namespace salvo {

/// Makes and times a game's frames, one for each call, so that the loop can be a browser's.
class FrameLoop {
 public:
  FrameLoop(Game& game, Window& window);
  FrameLoop(const FrameLoop&) = delete;
  FrameLoop& operator=(const FrameLoop&) = delete;
  ~FrameLoop();

  /// Events, ticks, drawing and presenting. It never sleeps: it gives the time when the next frame
  /// is due, and whatever passes until the next call counts as this frame's wait.
  Clock::time_point frame();
  /// A frame(), or once the game has finished or the process is interrupted, finish() and nothing.
  std::optional<Clock::time_point> frame_unless_over();
  /// Files the last frame's timing row, which otherwise waits for the next frame.
  void finish();

 private:
  void take_events();
  void draw(FrameRow& row);
  Clock::time_point next_deadline(bool throttled);

  Game& game_;
  Window& window_;
  Stopwatch stopwatch_;
  Clock::time_point deadline_ = Clock::now();
  std::optional<FrameRow> unfiled_;  ///< The latest frame's, which lacks its wait.
  FrameRow filed_{.frame = -1};
};

/// Makes frames until they are over. Precondition: this is no browser, which cannot wait for that.
void run_frames(Game& game, Window& window);

}  // namespace salvo
