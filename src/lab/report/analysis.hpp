#pragma once

#include <optional>
#include <salvo/timing/statistics.hpp>
#include <span>
#include <string>
#include <vector>

#include "lab/report/pool_advice.hpp"
#include "lab/report/run_log.hpp"
#include "lab/report/slow_frames.hpp"
#include "lab/report/stretches.hpp"
#include "support/progress.hpp"
#include "support/text_table.hpp"

namespace salvo {

/// A run and what every form of the report says about it.
struct Analysis {
  explicit Analysis(RunLog run, const Progress& progress = {});

  RunLog log;
  std::vector<double> sorted_ms;
  FrameStatistics frames;
  /// Of `work_ms`, if the frames were presented: their whole time may then be mostly waiting.
  std::optional<FrameStatistics> work;
  std::vector<SlowFrame> slowest;
  /// Without phases there is no telling why a frame was slow.
  bool has_phases;
  std::optional<PoolAdvice> pool;
  std::vector<Stretch> stretches;
};

/// One of the few figures that sum a run up.
struct KeyFigure {
  double value;
  std::string text;
  const char* label;
  const char* plain_label;
  const char* meaning;
};
/// Always in the same order. The last, of work, is there only if the run has it.
std::vector<KeyFigure> key_figures(const Analysis& run);

/// Such as "600 frames over 10.0 s, recorded by Salvo".
std::string describe_extent(const RunLog& log);

/// With causes, if the run has phases to tell them by.
TextTable slowest_table(const Analysis& run);

/// What the figures of these runs mean.
std::string definitions_for(std::span<const Analysis> runs);

/// A row for each run; with several, each is set against its like in the first log.
TextTable comparison_table(std::span<const Analysis> runs);

}  // namespace salvo
