#include "lab/bench/trial.hpp"

#include <algorithm>

#include "support/allocations.hpp"

namespace salvo {

Trial::Trial(std::shared_ptr<const Replay> input, const SettingsOverrides& overrides,
             const Threads& threads) {
  const std::int64_t before = heap_bytes_held();
  session_ = std::make_unique<Session>(ReplayPlayer(std::move(input), overrides), 0, threads);
  bytes_ = peak_bytes_ = heap_bytes_held() - before;
}

void Trial::tick() {
  const std::int64_t before = heap_bytes_held();
  session_->tick();
  bytes_ += heap_bytes_held() - before;
  peak_bytes_ = std::max(peak_bytes_, bytes_);

  FrameRow row;
  session_->fill_in(row);
  history_.add(session_->demand(), row.sim_ms);
  // Shots in bulk are solved with the sand and water, and bear their share of that time.
  const auto shots = static_cast<double>(session_->demand().shots_among_grains());
  scenery_ms_.push_back(row.grains_ms * (1 - shots / std::max({row.grains_awake, shots, 1.0})));
  allocations_.push_back(static_cast<std::uint32_t>(row.allocations));
  shots_lost_.push_back(static_cast<std::uint32_t>(row.dropped + row.starved));
}

}  // namespace salvo
