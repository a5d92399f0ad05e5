#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "lab/report/analysis.hpp"
#include "lab/report/svg_plot.hpp"

// A run thinned out for charts against time, in the page and in the game alike.
namespace salvo {

using Curve = std::vector<PlotPoint>;
using Measure = std::function<double(const FrameRow&)>;
enum class Fold : std::uint8_t { least, mean, most };

inline constexpr std::size_t most_columns = 480;

/// One point for each of up to `most_columns` equal shares of the frames.
Curve over_time(const RunLog& run, const Measure& measure, Fold fold);

Axis time_axis(const RunLog& run);
/// Logarithmic when a linear one would flatten the ordinary frames.
Axis ms_axis(double typical_ms, double least_ms, double most_ms);

/// A time for which frames are missing, and which a line would otherwise bridge.
struct LogGap {
  double from_s;
  double to_s;
};
/// The first hundred that are wide enough to see.
std::vector<LogGap> gaps_in(const RunLog& run);

/// What the chart of frame times shows.
struct FrameSeries {
  explicit FrameSeries(const Analysis& run);

  Axis seconds;
  Axis ms;
  Curve mean;
  Curve least;  ///< Empty, as `most` is, if each point is a single frame.
  Curve most;
  Curve work;  ///< Empty unless the frames were presented.
  std::vector<LogGap> gaps;
};

}  // namespace salvo
