#pragma once

#include <string>
#include <vector>

#include "lab/report/run_log.hpp"
#include "support/progress.hpp"

namespace salvo {

struct SlowFrame {
  FrameRow row;
  std::string cause;  ///< A few words, such as "pool growth", or the name of a program's own phase.
  std::string evidence;  ///< The figures that suggest it.
};

/// The slowest frames, slowest first. The likely cause of each is the phase that ran furthest over
/// its own median, narrowed down by what happened in that frame.
std::vector<SlowFrame> slowest_frames(const RunLog& run, std::size_t count,
                                      const Progress& progress = {});

}  // namespace salvo
