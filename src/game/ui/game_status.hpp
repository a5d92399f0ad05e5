#pragma once

#include <cstdint>
#include <string>

#include "game/profile/matches.hpp"
#include "game/profile/profile.hpp"
#include "lab/session/demand_meter.hpp"

namespace salvo {

inline constexpr double fast_forward_speed = 8;

struct RecordingStatus {
  bool on = false;
  std::uint64_t rows = 0;
  std::uint64_t rows_lost = 0;
  std::string path;   ///< Of the current recording, or else the last.
  std::string error;  ///< Why the last one failed, if it did.
};

/// A message that shows for a while.
struct Notice {
  std::string text;
  bool is_error = false;
  double seconds_left = 0;
};

/// What the panels show about the game that is not in the simulation. It lasts for one drawing.
struct GameStatus {
  bool paused;
  bool waits;  ///< No ticks are running: it is paused, or behind another screen.
  double speed;
  std::uint64_t rewinding_pace;  ///< 0 unless it is rewinding.
  bool in_past;                  ///< Of play that has been rewound.
  bool in_second_pass;
  bool watching;  ///< A replay, rather than playing.
  bool at_end;    ///< No more ticks will run.
  bool shows_parking_lot;
  bool overlay_open;
  bool is_framed;  ///< The player has neither panned nor zoomed.
  /// Game time over the time asked for: below 1 when the machine cannot keep up.
  double real_time_ratio;
  std::size_t level_number;  ///< From 1 for a shipped level, and otherwise 0.
  bool shows_hint;
  bool has_match_under_way;
  const Match& match;  ///< If it is a duel.
  const DemandMeter& demand;
  const RecordingStatus& recording;
  const Preferences& preferences;
};

}  // namespace salvo
