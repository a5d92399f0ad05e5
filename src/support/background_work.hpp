#pragma once

#include <atomic>
#include <functional>
#include <stop_token>
#include <string>
#include <thread>

#include "support/progress.hpp"

namespace salvo {

/// Long work that holds up no frame: a thread of its own takes it a step at a time. Destroying it
/// cancels the work, so declare it after whatever the steps write to.
class BackgroundWork {
 public:
  /// Returns whether there is more to do. A long step reports progress often, which is also where
  /// it is cancelled.
  using Step = std::function<bool(const Progress&)>;

  explicit BackgroundWork(Step step);

  /// From 0 to 1.
  [[nodiscard]] double progress() const { return progress_; }
  /// Once this is false, what the steps wrote may be read.
  [[nodiscard]] bool running() const { return running_; }
  /// What a step threw, if one did. Precondition: it is no longer running.
  [[nodiscard]] const std::string& error() const { return error_; }

 private:
  void take_step(const std::stop_token& stop);

  Step step_;
  std::atomic<double> progress_ = 0;
  std::atomic<bool> running_ = true;
  std::string error_;
  std::jthread thread_;
};

}  // namespace salvo
