#pragma once

#include <string>
#include <utility>

#include "support/background_work.hpp"
#include "support/stopwatch.hpp"

namespace salvo {

/// Timed work on the game's own world. A frame has to draw that world, so unlike BackgroundWork
/// this takes turns with the frames, which also keeps their drawing out of its timings.
class SlicedWork {
 public:
  /// Takes steps for a while. `Work` has step(), done() and give_world_back(), as Bench has.
  template <class Work>
  void advance(Work& work) {
    if (!running_) return;
    const Stopwatch spent;
    const auto failure = failure_of([&] {
      while (running_ && spent.elapsed_ms() < slice_ms) running_ = work.step();
    });
    if (failure) fail(*failure);
    work.give_world_back();
    progress_ = work.done();
  }
  void fail(std::string why) {
    error_ = std::move(why);
    running_ = false;
  }

  [[nodiscard]] bool running() const { return running_; }
  /// From 0 to 1.
  [[nodiscard]] double progress() const { return progress_; }
  /// Empty unless it has failed.
  [[nodiscard]] const std::string& error() const { return error_; }

 private:
  /// Long enough for most of the time to go on the work, and short enough for Cancel to feel
  /// prompt.
  static constexpr double slice_ms = 70;

  bool running_ = true;
  double progress_ = 0;
  std::string error_;
};

}  // namespace salvo
