#pragma once

#include <cstdint>
#include <string>

namespace salvo {

struct RecordingStatus {
  bool on = false;
  std::uint64_t rows = 0;
  std::uint64_t rows_lost = 0;
  std::string path;   ///< Of the current recording, or else the last.
  std::string error;  ///< Why the last one failed, if it did.
};

/// What the panels show about the game that is not in the simulation.
struct GameStatus {
  bool paused = false;
  bool slow_motion = false;
  bool parking_view = false;
  bool overlay_open = true;
  /// Game time over the time asked for: below 1 when the machine cannot keep up.
  double pace = 1;
  RecordingStatus recording;
};

}  // namespace salvo
