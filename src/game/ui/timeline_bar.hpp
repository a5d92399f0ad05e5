#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "game/render/shot_paths.hpp"
#include "game/ui/game_status.hpp"
#include "game/ui/ui.hpp"
#include "lab/bench/bench_input.hpp"
#include "lab/session/timeline.hpp"

namespace salvo {

/// What the timeline shows. It lasts for one drawing.
struct TimelineView {
  const Timeline& timeline;
  std::span<const ShotPath> shots;
  std::uint64_t playhead;  ///< The tick that is shown, or is being sought.
  TickSpan shown;          ///< From one end of the track to the other.
  bool is_rewinding;
  /// What is played with another pool. While the world stands still, its end can be dragged.
  std::optional<TickSpan> stretch = {};
};

/// The last minute of play, and as much more as it takes to show the playhead.
TickSpan last_minute_of(const Timeline& timeline, std::uint64_t playhead);

/// A row of three: rewind while held, pause, and fast-forward.
void transport_buttons(const TimelineView& view, const GameStatus& status, Ui& ui);
/// How busy each moment was, the shots, and a playhead to drag.
void timeline_track(const TimelineView& view, float width, Ui& ui);

/// Those two and Restart, at the right of `area`. A finger fires only as it lifts, so it may be
/// given a button to hold for rapid fire.
void draw_timeline_bar(const TimelineView& view, const GameStatus& status, bool has_fire_button,
                       Area area, Ui& ui);
float least_timeline_bar_width(bool has_fire_button);

/// Tints the edges of the window, to say that what is shown is not the present.
void frame_the_past(float strength);

}  // namespace salvo
