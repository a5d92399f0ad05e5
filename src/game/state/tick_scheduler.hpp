#pragma once

#include <functional>
#include <utility>

#include "game/state/tick_clock.hpp"

namespace salvo {

/// Decides how many ticks each frame runs, and keeps account of the time that it gives up.
class TickScheduler {
 public:
  /// Once a frame's ticks have taken this long the rest wait or are skipped, to keep the window
  /// responsive.
  static constexpr double budget_ms = 20;

  /// Runs `tick` as often as is due after this much real time, and gives the game time that passed.
  /// Fast-forward is as fast as it can be, so nothing counts as given up then.
  double advance(double elapsed_s, double speed, const std::function<void()>& tick);
  /// Runs `tick` until it returns false or the frame's budget is spent.
  void run_for_a_frame(const std::function<bool()>& tick);
  /// After a tick run from outside: draws the world as that left it.
  void show_latest() { alpha_ = 1; }

  /// How far through the last tick to draw, 0 to 1.
  [[nodiscard]] float alpha() const { return alpha_; }
  /// Game time over the time asked for, lately.
  [[nodiscard]] double real_time_ratio() const { return real_time_ratio_; }
  double take_skipped_s() { return std::exchange(skipped_s_, 0); }

 private:
  TickClock clock_;
  float alpha_ = 1;
  double real_time_ratio_ = 1;
  double skipped_s_ = 0;
};

}  // namespace salvo
