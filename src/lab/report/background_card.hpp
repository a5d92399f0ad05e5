#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <thread>

#include "lab/report/card.hpp"

namespace salvo {

/// make_card() on a thread of its own, which is the only one that the card uses. Destroying it
/// cancels it.
class BackgroundCard {
 public:
  explicit BackgroundCard(CardQuery query);

  [[nodiscard]] double progress() const { return progress_; }
  [[nodiscard]] bool running() const { return running_; }
  /// Precondition for both: it is no longer running. One of the two is then set.
  [[nodiscard]] std::optional<TimingsCard>& result() { return result_; }
  [[nodiscard]] const std::string& error() const { return error_; }

 private:
  std::atomic<double> progress_ = 0;
  std::atomic<bool> running_ = true;
  std::optional<TimingsCard> result_;
  std::string error_;
  std::jthread thread_;
};

}  // namespace salvo
