#include "game/state/tick_scheduler.hpp"

#include <algorithm>

#include "game/ui/game_status.hpp"
#include "support/stopwatch.hpp"
#include "world/scene/scene.hpp"

namespace salvo {
namespace {

constexpr double ratio_smoothing_s = 1;

}  // namespace

double TickScheduler::advance(double elapsed_s, double speed, const std::function<void()>& tick) {
  const double game_s = elapsed_s * speed;
  const TickClock::Due due = clock_.advance(game_s, speed);
  const Stopwatch spent;
  int done = 0;
  for (; done < due.ticks && (done == 0 || spent.elapsed_ms() < budget_ms); ++done) tick();
  const double skipped_s = due.skipped_s + static_cast<double>(due.ticks - done) / ticks_per_second;
  alpha_ = clock_.alpha();
  if (game_s > 0 && speed < fast_forward_speed) {
    skipped_s_ += skipped_s;
    // One long stall, such as a suspend, says little about whether the machine keeps up.
    real_time_ratio_ +=
        std::min(elapsed_s / ratio_smoothing_s, 0.1) * (1 - skipped_s / game_s - real_time_ratio_);
  }
  return std::max(game_s - skipped_s, 0.0);
}

void TickScheduler::run_for_a_frame(const std::function<bool()>& tick) {
  const Stopwatch spent;
  while (tick() && spent.elapsed_ms() < budget_ms) {
  }
  show_latest();
}

}  // namespace salvo
