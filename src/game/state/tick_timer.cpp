#include "game/state/tick_timer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <salvo/timing/statistics.hpp>

#include "platform/page.hpp"
#include "support/coarse_clock.hpp"
#include "world/scene/scene.hpp"

namespace salvo {

std::string TickTime::in_words() const {
  // With a no-break space.
  return fmt::format("{}{:.{}f}\u00A0ms", is_upper_bound ? "under " : "", std::max(ms, 0.001),
                     ms < 0.1 ? 3 : 2);
}

std::string compared(const TickTime& before, const TickTime& after) {
  const auto [quicker, slower] =
      std::minmax(before, after, [](const TickTime& a, const TickTime& b) { return a.ms < b.ms; });
  if (slower.is_upper_bound) return "which this clock cannot tell apart";
  const double ratio = slower.ms / quicker.ms;
  if (ratio < 1.2) return "which is about the same";
  return fmt::format("which is {}{:.{}f} times as {}", quicker.is_upper_bound ? "over " : "", ratio,
                     ratio < 10 ? 1 : 0, after.ms > before.ms ? "slow" : "fast");
}

void TickTimer::add(const FrameRow& row, bool is_in_force, double settling_ticks) {
  constexpr int most_ticks = 5 * ticks_per_second;
  ticks_in_force_ = is_in_force ? ticks_in_force_ + row.ticks : 0;
  if (time_ || row.ticks == 0 || ticks_in_force_ <= settling_ticks) return;

  ticks_ms_.insert(ticks_ms_.end(), static_cast<std::size_t>(row.ticks), row.sim_ms / row.ticks);
  if (std::ssize(ticks_ms_) < ticks_per_second) return;
  const double step_ms = platform::clock_step_ms();
  const double fair_ms = steps_for_a_fair_time * step_ms;
  if (std::accumulate(ticks_ms_.begin(), ticks_ms_.end(), 0.0) >= fair_ms) {
    time_ = {median(fair_means(ticks_ms_, step_ms)), false};
  } else if (std::ssize(ticks_ms_) >= most_ticks) {
    time_ = {fair_ms / static_cast<double>(ticks_ms_.size()), true};
  }
}

}  // namespace salvo
