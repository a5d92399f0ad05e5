#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lab/frames/frame_row.hpp"

namespace salvo {

struct TickTime {
  double ms;
  bool is_upper_bound;  ///< The clock was too coarse to tell more.

  /// Such as "0.25 ms" or "under 0.033 ms".
  [[nodiscard]] std::string in_words() const;
};

/// Such as "which is 3.5 times as fast". It says so if there is no difference to be seen.
std::string compared(const TickTime& before, const TickTime& after);

/// The median time of a tick while one setting is in force: over a second, or for as much longer as
/// a coarse clock needs.
class TickTimer {
 public:
  /// Counts the frame once `is_in_force` has lasted for `settling_ticks`.
  void add(const FrameRow& row, bool is_in_force, double settling_ticks);
  [[nodiscard]] const std::optional<TickTime>& time() const { return time_; }

 private:
  double ticks_in_force_ = 0;
  std::vector<double> ticks_ms_;
  std::optional<TickTime> time_;
};

}  // namespace salvo
