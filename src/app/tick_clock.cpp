#include "app/tick_clock.hpp"

#include <algorithm>
#include <cmath>

#include "scene/scene.hpp"

namespace salvo {

TickClock::Due TickClock::advance(double elapsed_s) {
  owed_ticks_ += std::max(elapsed_s, 0.0) * ticks_per_second;
  const double whole = std::floor(owed_ticks_);
  owed_ticks_ -= whole;
  const double ticks = std::min<double>(whole, max_ticks_per_frame);
  return {static_cast<int>(ticks), (whole - ticks) / ticks_per_second};
}

}  // namespace salvo
