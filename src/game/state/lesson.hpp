#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "game/state/live_world.hpp"
#include "game/state/tick_timer.hpp"
#include "game/ui/lesson_panel.hpp"

namespace salvo {

/// A guided tour of the pool, in the running game. Each step sets the stage, waits for the player
/// to act, and then quotes what it measured. Counts are the overlay's own, and stay live. It never
/// undoes what the player has chosen.
class Lesson {
 public:
  /// What it is played in. Throws InputError if the file is missing or damaged.
  static Scene scene();

  /// Precondition: `world` is playing scene().
  explicit Lesson(LiveWorld& world) { begin_step(world); }

  /// Once a frame, with the row of the frame before.
  void update(const FrameRow& row, const LiveWorld& world);
  /// A stretch has been played again with another pool.
  void note_comparison();
  /// Does nothing until the step is done. False if that was the last.
  [[nodiscard]] bool go_on(LiveWorld& world);

  [[nodiscard]] const LessonPage& page() const { return page_; }

 private:
  enum class Step : std::uint8_t { fire, drop, recycle, stack, coast, record, compare };

  void begin_step(LiveWorld& world);
  void count_from_now(const Simulation& simulation);
  void ask(LessonPage::Pointer pointer, std::string_view text);
  void conclude(std::string text);

  void watch_firing(const Simulation& simulation);
  void watch_drops(const Session& session);
  void watch_recycling(const Simulation& simulation);
  void watch_stacking(const FrameRow& row, const Settings& settings);
  void watch_coasting(const FrameRow& row, const Settings& settings);
  void watch_comparing(const LiveWorld& world);
  /// Both times must be taken under the same `others`, which is all but the setting on trial.
  void time_afresh_unless(const Settings& others);

  Step step_ = Step::fire;
  LessonPage page_;
  // As the step began, or as the player last restarted:
  ShotCounters shots_before_;
  PoolCounters pool_before_;

  std::uint64_t rounds_at_end_ = 0;  ///< Of the timeline.
  std::uint64_t latest_tick_ = 0;
  Settings timed_under_;
  TickTimer usual_;    ///< Without the change that the step is about,
  TickTimer changed_;  ///< and with it.
};

}  // namespace salvo
