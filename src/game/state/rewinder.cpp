#include "game/state/rewinder.hpp"

#include <algorithm>
#include <cmath>

#include "game/state/tick_scheduler.hpp"

namespace salvo {

std::uint64_t Rewinder::pace() const {
  constexpr double seconds_at_each_pace = 2.5;
  return std::uint64_t{1} << std::min(static_cast<int>(held_s_ / seconds_at_each_pace), 2);
}

void Rewinder::advance(Timeline& timeline, double elapsed_s, double speed,
                       const Timeline::AfterTick& after) {
  held_s_ += speed * elapsed_s;
  const double due_ticks =
      std::min<double>(speed * elapsed_s * ticks_per_second, TickClock::max_ticks_per_frame);
  const double wanted = std::max(position_ - due_ticks * static_cast<double>(pace()), 0.0);
  const std::uint64_t stride = std::max(pace(), timeline.history().finest_spacing());
  const std::uint64_t tick =
      stride * static_cast<std::uint64_t>(std::ceil(wanted / static_cast<double>(stride)));
  const bool keeps_up =
      tick >= timeline.now() || timeline.step_back(tick, stride, TickScheduler::budget_ms, after);
  position_ = keeps_up ? wanted : std::min(position_, static_cast<double>(timeline.now()));
  alpha_ = stride > 1 ? 1 : static_cast<float>(1 + position_ - static_cast<double>(timeline.now()));
}

}  // namespace salvo
