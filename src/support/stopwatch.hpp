#pragma once

#include <chrono>
#include <utility>

namespace salvo {

using Clock = std::chrono::steady_clock;

inline double to_ms(Clock::duration duration) {
  return std::chrono::duration<double, std::milli>(duration).count();
}

class Stopwatch {
 public:
  [[nodiscard]] double elapsed_ms() const { return to_ms(Clock::now() - start_); }
  /// The time since the last lap. Laps share their clock readings, so they add up exactly.
  double lap_ms() {
    const Clock::time_point began = std::exchange(start_, Clock::now());
    return to_ms(start_ - began);
  }

 private:
  Clock::time_point start_ = Clock::now();
};

}  // namespace salvo
