#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/state/live_world.hpp"
#include "game/ui/lesson_panel.hpp"

namespace salvo {

/// A guided tour of the pool, in the running game. Each step sets the stage, waits for the player
/// to act, and then quotes what it measured meanwhile.
class Lesson {
 public:
  /// What it is played in. Throws InputError if the file is missing or damaged.
  static Scene scene();

  /// Precondition: `world` is playing scene().
  explicit Lesson(LiveWorld& world) { begin_step(world); }

  /// Once a frame, with the row of the frame before.
  void update(const FrameRow& row, LiveWorld& world);
  /// Does nothing until the step is done. False if that was the last.
  [[nodiscard]] bool go_on(LiveWorld& world);

  [[nodiscard]] const LessonPage& page() const { return page_; }

 private:
  enum class Step : std::uint8_t { fire, drop, recycle, stack, coast, record };

  /// The median time of a tick, over a second in which one setting has been in force.
  class TickTimer {
   public:
    /// Counts the frame once `is_in_force` has lasted for `settling_ticks`.
    void add(const FrameRow& row, bool is_in_force, double settling_ticks);
    [[nodiscard]] std::optional<double> median_ms() const { return median_ms_; }

   private:
    double ticks_in_force_ = 0;
    double ticks_timed_ = 0;
    std::vector<double> samples_ms_;
    std::optional<double> median_ms_;
  };

  void begin_step(LiveWorld& world);
  void count_from_now(const Simulation& simulation);
  void ask(LessonPage::Pointer pointer, std::string_view text);
  void conclude(std::string text);

  void watch_firing(const Simulation& simulation);
  void watch_drops(const Simulation& simulation);
  void watch_recycling(const Simulation& simulation);
  void watch_stacking(const FrameRow& row, LiveWorld& world);
  void watch_coasting(const FrameRow& row, LiveWorld& world);

  Step step_ = Step::fire;
  LessonPage page_;
  // As the step began, or as the player last restarted:
  ShotCounters shots_before_;
  PoolCounters pool_before_;
  std::uint64_t latest_tick_ = 0;
  TickTimer usual_;    ///< Before the player's change,
  TickTimer changed_;  ///< and after it.
};

}  // namespace salvo
