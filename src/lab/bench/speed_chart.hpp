#pragma once

#include <string>
#include <vector>

#include "lab/bench/bench_result.hpp"

namespace salvo {

/// One case in the chart that goes with the verdict. It shows the mean tick, which the advice is
/// judged by.
struct SpeedBar {
  std::string label;  ///< In plain words.
  Settings settings;
  Spread mean_ms;
  /// Against the first bar, such as "12% faster". Empty for that one, or with nothing to judge by.
  std::string difference;
  bool advised = false;
};

struct SpeedChart {
  std::string title;  ///< What is measured, and over which ticks.
  std::vector<SpeedBar> bars;
  /// The time at the full width. A case that is far slower than no pool runs off the end, or it
  /// would flatten all the others.
  double full_ms = 0;
  std::string scale_note;  ///< How the first bar compares with a frame.
};

/// It has no bars if no shot was fired.
SpeedChart speed_chart(const BenchResult& result);

}  // namespace salvo
