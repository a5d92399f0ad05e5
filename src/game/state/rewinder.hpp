#pragma once

#include <cstdint>

#include "lab/session/timeline.hpp"

namespace salvo {

/// Runs a timeline backwards against the clock for as long as a key is held, and faster the longer
/// that is.
class Rewinder {
 public:
  explicit Rewinder(std::uint64_t tick) : start_(tick), position_(static_cast<double>(tick)) {}

  /// For one frame, in which `speed` times `elapsed_s` is due.
  void advance(Timeline& timeline, double elapsed_s, double speed,
               const Timeline::AfterTick& after);

  /// Ticks for each tick of real time.
  [[nodiscard]] std::uint64_t pace() const;
  /// As TickScheduler::alpha().
  [[nodiscard]] float alpha() const { return alpha_; }
  [[nodiscard]] std::uint64_t start() const { return start_; }

 private:
  std::uint64_t start_;
  double position_;  ///< In ticks.
  double held_s_ = 0;
  float alpha_ = 1;
};

}  // namespace salvo
