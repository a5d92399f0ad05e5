#pragma once

#include <memory>
#include <vector>

#include "lab/session/session.hpp"

namespace salvo {

/// One run of the input under one combination of settings, which can be advanced a little at a
/// time.
class Trial {
 public:
  Trial(std::shared_ptr<const Replay> input, const Settings& settings, const Threads& threads);

  void tick();

  /// For each tick so far.
  [[nodiscard]] const std::vector<double>& tick_ms() const { return tick_ms_; }
  [[nodiscard]] const std::vector<std::uint32_t>& allocations() const { return allocations_; }
  [[nodiscard]] const std::vector<std::uint32_t>& shots_lost() const { return shots_lost_; }
  /// The most heap that it has held between ticks.
  [[nodiscard]] std::int64_t peak_bytes() const { return peak_bytes_; }
  [[nodiscard]] const Simulation& simulation() const { return session_->simulation(); }

 private:
  std::unique_ptr<Session> session_;
  std::vector<double> tick_ms_;
  std::vector<std::uint32_t> allocations_;
  std::vector<std::uint32_t> shots_lost_;
  std::int64_t bytes_ = 0;
  std::int64_t peak_bytes_ = 0;
};

}  // namespace salvo
