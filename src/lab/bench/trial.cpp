#include "lab/bench/trial.hpp"

#include <algorithm>

#include "support/allocations.hpp"

namespace salvo {

Trial::Trial(std::shared_ptr<const Replay> input, const Settings& settings,
             const Threads& threads) {
  const SettingsOverrides all{settings.pool_size, settings.overflow, settings.strategy,
                              settings.flight};
  const std::int64_t before = heap_bytes_held();
  session_ = std::make_unique<Session>(ReplayPlayer(std::move(input), all), 0, threads);
  bytes_ = peak_bytes_ = heap_bytes_held() - before;
}

void Trial::tick() {
  const std::int64_t before = heap_bytes_held();
  session_->tick();
  bytes_ += heap_bytes_held() - before;
  peak_bytes_ = std::max(peak_bytes_, bytes_);

  FrameRow row;
  session_->fill_in(row);
  tick_ms_.push_back(row.sim_ms);
  allocations_.push_back(static_cast<std::uint32_t>(row.allocations));
  shots_lost_.push_back(static_cast<std::uint32_t>(row.dropped + row.starved));
}

}  // namespace salvo
