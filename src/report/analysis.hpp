#pragma once

#include <optional>
#include <span>

#include "report/run_log.hpp"
#include "report/slow_frames.hpp"
#include "support/text_table.hpp"
#include "timing/statistics.hpp"

namespace salvo {

/// A run and what every form of the report says about it.
struct Analysis {
  explicit Analysis(RunLog run);

  RunLog log;
  std::vector<double> sorted_ms;
  FrameStatistics frames;
  /// Of `work_ms`, if the frames were presented: their whole time may then be mostly waiting.
  std::optional<FrameStatistics> work;
  std::vector<SlowFrame> slowest;
};

inline constexpr std::string_view report_definitions =
    "Percentiles are nearest-rank. Mean FPS is frames over their total time. The 1% low is 1000 "
    "over the mean time of the slowest 1% of frames, rounded up to a whole frame.";

/// A row for each run; with several, each is set against the first.
TextTable comparison_table(std::span<const Analysis> runs);

}  // namespace salvo
