#pragma once

#include <memory>
#include <vector>

#include "lab/session/session.hpp"

namespace salvo {

/// One run of the input under one combination of settings, which can be advanced a little at a
/// time.
class Trial {
 public:
  /// With no overrides it is the input as it was played.
  Trial(std::shared_ptr<const Replay> input, const SettingsOverrides& overrides,
        const Threads& threads);

  void tick();

  /// For each tick so far.
  [[nodiscard]] const PlayHistory& history() const { return history_; }
  /// The part of a tick that went on sand and water, which no choice of pool changes.
  [[nodiscard]] const std::vector<double>& scenery_ms() const { return scenery_ms_; }
  [[nodiscard]] const std::vector<std::uint32_t>& allocations() const { return allocations_; }
  [[nodiscard]] const std::vector<std::uint32_t>& shots_lost() const { return shots_lost_; }
  /// The most heap that it has held between ticks.
  [[nodiscard]] std::int64_t peak_bytes() const { return peak_bytes_; }
  [[nodiscard]] const Simulation& simulation() const { return session_->simulation(); }

 private:
  std::unique_ptr<Session> session_;
  PlayHistory history_;
  std::vector<double> scenery_ms_;
  std::vector<std::uint32_t> allocations_;
  std::vector<std::uint32_t> shots_lost_;
  std::int64_t bytes_ = 0;
  std::int64_t peak_bytes_ = 0;
};

}  // namespace salvo
