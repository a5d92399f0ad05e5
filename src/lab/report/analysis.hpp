#pragma once

#include <optional>
#include <span>

#include "lab/report/pool_advice.hpp"
#include "lab/report/run_log.hpp"
#include "lab/report/slow_frames.hpp"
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
  /// Without phases there is no telling why a frame was slow.
  bool has_phases;
  std::optional<PoolAdvice> pool;
};

/// What the figures of these runs mean.
std::string definitions_for(std::span<const Analysis> runs);

/// A row for each run; with several, each is set against its like in the first log.
TextTable comparison_table(std::span<const Analysis> runs);

}  // namespace salvo
