#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string>

#include "platform/scheduling.hpp"
#include "support/progress.hpp"

namespace salvo {

/// Does `work`, and gives the words for what it threw, if anything.
std::optional<std::string> failure_of(const std::function<void()>& work);

/// Long work that holds up no frame: a platform::Worker takes it a step at a time. Destroying it
/// cancels the work, so declare it after whatever the steps write to.
class BackgroundWork {
 public:
  /// Returns whether there is more to do. A long step reports progress often, which is also where
  /// it is cancelled.
  using Step = std::function<bool(const Progress&)>;

  explicit BackgroundWork(Step step);
  BackgroundWork(const BackgroundWork&) = delete;
  BackgroundWork& operator=(const BackgroundWork&) = delete;
  ~BackgroundWork() { cancelled_ = true; }

  /// From 0 to 1.
  [[nodiscard]] double progress() const { return progress_; }
  /// Once this is false, what the steps wrote may be read.
  [[nodiscard]] bool running() const { return running_; }
  /// What a step threw, if one did. Precondition: it is no longer running.
  [[nodiscard]] const std::string& error() const { return error_; }

 private:
  bool take_step();

  Step step_;
  std::atomic<double> progress_ = 0;
  std::atomic<bool> running_ = true;
  std::atomic<bool> cancelled_ = false;
  std::string error_;
  platform::Worker worker_;
};

}  // namespace salvo
