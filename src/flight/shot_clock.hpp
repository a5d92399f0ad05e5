#pragma once

#include <cstdint>

namespace salvo {

/// Shots store moments rather than ages, so that nothing has to count a million of them up.
/// Both counts wrap round, and only differences between them mean anything.
struct ShotClock {
  /// Fine enough for steps of uneven length; coarse enough for a life of 12 days at 60 Hz.
  static constexpr std::int32_t time_per_usual_step = 32;

  std::uint32_t tick = 0;  ///< Steps taken.
  std::uint32_t time = 0;
  float step_s = 0;  ///< The length of the step that ended here.
};

constexpr bool has_passed(std::uint32_t deadline, std::uint32_t time) {
  return static_cast<std::int32_t>(deadline - time) <= 0;
}

}  // namespace salvo
