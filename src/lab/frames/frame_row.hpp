#pragma once

#include <array>
#include <string_view>

namespace salvo {

/// One frame of a recording; docs/recordings.md defines each field. Counts are doubles too, exact
/// to 2^53, so that one table of columns serves for all.
struct FrameRow {
  double frame = 0;
  double time_s = 0;  ///< At the start of the frame.
  double frame_ms = 0;

  // These seven add up to frame_ms.
  double input_ms = 0;
  double sim_ms = 0;
  double history_ms = 0;  ///< Keeping snapshots, and going back or forth through them.
  double render_ms = 0;
  double ui_ms = 0;
  double present_ms = 0;
  double wait_ms = 0;

  double work_ms = 0;  ///< The first five of them.

  // Parts of sim_ms.
  double physics_ms = 0;
  double pool_ms = 0;
  double grains_ms = 0;
  // Parts of physics_ms, by Box2D's own clock.
  double collide_ms = 0;
  double solve_ms = 0;
  double broadphase_ms = 0;
  double toi_ms = 0;

  // As they stand at the end of the frame.
  double live = 0;
  double coasting = 0;
  double in_bulk = 0;
  double grains_awake = 0;
  double active = 0;
  double reserved = 0;
  double peak_active = 0;
  double contacts = 0;
  double building_up = 0;  ///< 1 if an emitter is running, and no shot of its kind has ended yet.

  // During the frame.
  double ticks = 0;
  double demand = 0;     ///< The most in any of its ticks: see demand.hpp.
  double new_scene = 0;  ///< 1 if another scene or a replay was started.
  double hits = 0;
  double acquired = 0;
  double released = 0;
  double created = 0;
  double destroyed = 0;
  double dropped = 0;
  double starved = 0;
  double recycled = 0;
  double resized = 0;
  double allocations = 0;
  double skipped_ms = 0;  ///< Game time given up because the frame came too late to catch up.
  /// 1 if the frame was slowed on purpose: the window was minimised, or a benchmark was running.
  double throttled = 0;
  double rewound = 0;  ///< 1 if the frame went on rewinding or seeking, and not on play.

  // As chosen, at the end of the frame. The last three are their enums' values.
  double setting_pool = 0;  ///< The pool may have grown past it.
  double setting_overflow = 0;
  double setting_strategy = 0;
  double setting_flight = 0;

  /// Whether it says anything of the game's speed.
  [[nodiscard]] bool counts() const { return throttled == 0 && rewound == 0; }
  /// Those that can need a body, which grains and other shots in bulk never do.
  [[nodiscard]] double shots() const { return live > in_bulk ? live - in_bulk : 0; }
};

struct FrameColumn {
  std::string_view name;
  double FrameRow::*field;
  int decimals;
};

/// Times are kept to the nanosecond: a tick can be shorter than a microsecond.
inline constexpr auto frame_columns = std::to_array<FrameColumn>({
    {"frame", &FrameRow::frame, 0},
    {"time_s", &FrameRow::time_s, 9},
    {"frame_ms", &FrameRow::frame_ms, 6},
    {"sim_ms", &FrameRow::sim_ms, 6},
    {"physics_ms", &FrameRow::physics_ms, 6},
    {"pool_ms", &FrameRow::pool_ms, 6},
    {"render_ms", &FrameRow::render_ms, 6},
    {"present_ms", &FrameRow::present_ms, 6},
    {"live", &FrameRow::live, 0},
    {"active", &FrameRow::active, 0},
    {"reserved", &FrameRow::reserved, 0},
    {"work_ms", &FrameRow::work_ms, 6},
    {"wait_ms", &FrameRow::wait_ms, 6},
    {"input_ms", &FrameRow::input_ms, 6},
    {"ui_ms", &FrameRow::ui_ms, 6},
    {"collide_ms", &FrameRow::collide_ms, 6},
    {"solve_ms", &FrameRow::solve_ms, 6},
    {"broadphase_ms", &FrameRow::broadphase_ms, 6},
    {"toi_ms", &FrameRow::toi_ms, 6},
    {"ticks", &FrameRow::ticks, 0},
    {"coasting", &FrameRow::coasting, 0},
    {"contacts", &FrameRow::contacts, 0},
    {"hits", &FrameRow::hits, 0},
    {"acquired", &FrameRow::acquired, 0},
    {"released", &FrameRow::released, 0},
    {"created", &FrameRow::created, 0},
    {"destroyed", &FrameRow::destroyed, 0},
    {"dropped", &FrameRow::dropped, 0},
    {"resized", &FrameRow::resized, 0},
    {"allocations", &FrameRow::allocations, 0},
    {"skipped_ms", &FrameRow::skipped_ms, 6},
    {"minimised", &FrameRow::throttled, 0},
    {"in_bulk", &FrameRow::in_bulk, 0},
    {"grains_awake", &FrameRow::grains_awake, 0},
    {"peak_active", &FrameRow::peak_active, 0},
    {"starved", &FrameRow::starved, 0},
    {"recycled", &FrameRow::recycled, 0},
    {"setting_pool", &FrameRow::setting_pool, 0},
    {"setting_overflow", &FrameRow::setting_overflow, 0},
    {"setting_strategy", &FrameRow::setting_strategy, 0},
    {"setting_flight", &FrameRow::setting_flight, 0},
    {"demand", &FrameRow::demand, 0},
    {"building_up", &FrameRow::building_up, 0},
    {"new_scene", &FrameRow::new_scene, 0},
    {"grains_ms", &FrameRow::grains_ms, 6},
    {"history_ms", &FrameRow::history_ms, 6},
    {"rewound", &FrameRow::rewound, 0},
});

}  // namespace salvo
