#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <salvo/timing/frame_recorder.hpp>
#include <salvo/timing/statistics.hpp>
#include <utility>

#include "lab/frames/frame_row.hpp"
#include "lab/session/metered_world.hpp"
#include "lab/session/summary.hpp"
#include "lab/session/timeline.hpp"
#include "support/stopwatch.hpp"
#include "world/duel/computer.hpp"
#include "world/replay/player.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// A simulation under measurement. The window and the command line both drive one of these, so
/// their figures mean the same.
class Session {
 public:
  /// The first `warmup_ticks` are left out of the summary's timings, mean and allocations.
  Session(SharedScene scene, const Settings& settings, std::uint64_t warmup_ticks = 0,
          Threads threads = {});
  Session(const Scene& scene, const Settings& settings, std::uint64_t warmup_ticks = 0,
          Threads threads = {})
      : Session(std::make_shared<const Scene>(scene), settings, warmup_ticks, std::move(threads)) {}

  /// Takes its commands from a replay, and then ignores apply().
  explicit Session(ReplayPlayer player, std::uint64_t warmup_ticks = 0, Threads threads = {});

  /// Keeps a timeline, of every command and periodic hashes. Call it before the first tick.
  void keep_replay() { timeline_.emplace(world_); }
  /// Since the last restart. Precondition of these and of travel(): keep_replay() was called.
  [[nodiscard]] const Timeline& timeline() const { return *timeline_; }
  [[nodiscard]] Replay replay() const;
  /// Calls `use(Timeline&)`. That counts as the frame's history, and nothing that the world does
  /// meanwhile is measured.
  template <class Use>
  void travel(const Use& use) {
    const Stopwatch stopwatch;
    count_pool_events();
    use(*timeline_);
    skip_pool_events();
    row_.history_ms += stopwatch.elapsed_ms();
  }
  /// Makes this moment the end of its timeline, and from then on heeds apply() and no replay.
  void take_over();
  /// Null unless it is playing a replay.
  [[nodiscard]] const ReplayPlayer* player() const { return player_ ? &*player_ : nullptr; }

  /// In a duel, the computer plays the seats that are not a person's, until the next open().
  void set_seats(const Seats& seats) { computers_ = Computers(seats); }

  /// Precondition: it is not in the past.
  void apply(const Command& command);
  /// In the past, it goes as it went.
  void tick();
  /// Starts the scene again in a new world, keeping the settings as last chosen. A replay
  /// goes back to its start.
  void restart();

  /// As restart(), in another scene. Precondition: it is not playing a replay.
  void open(SharedScene scene, const Settings& settings);

  /// Sets the simulation's part of a frame row, covering everything since the last call.
  void fill_in(FrameRow& row);
  /// For a window to report each frame's length.
  void note_frame(double frame_ms);

  /// As it was given, unlike the simulation's.
  [[nodiscard]] const Scene& scene() const { return *scene_; }
  [[nodiscard]] const SharedScene& shared_scene() const { return scene_; }
  /// A reference that restart() ends.
  [[nodiscard]] const Simulation& simulation() const { return world_->simulation(); }
  [[nodiscard]] const DemandMeter& demand() const { return world_->demand(); }
  /// To change it is to keep it in step with the timeline oneself.
  [[nodiscard]] const std::shared_ptr<MeteredWorld>& world() const { return world_; }
  [[nodiscard]] Summary summary() const;

 private:
  struct Measurements {
    DurationSamples tick_ms;
    DurationSamples frame_ms;
    double live_total = 0;
    std::uint64_t allocations = 0;
    /// The counters as they were when last counted.
    PoolCounts pool;
    std::uint64_t resizes = 0;
  };

  void carry_out(const Command& command);
  void give_replayed_commands();
  void count_pool_events();
  void skip_pool_events();
  [[nodiscard]] bool past_warmup() const { return simulation().ticks() > warmup_ticks_; }

  SharedScene scene_;
  std::uint64_t warmup_ticks_;
  Threads threads_;
  std::shared_ptr<MeteredWorld> world_;
  std::optional<ReplayPlayer> player_;
  Computers computers_;
  std::optional<Timeline> timeline_;
  Measurements measured_;
  FrameRow row_;  ///< What the ticks since the last fill_in() added up to.
  bool windowed_ = false;
};

}  // namespace salvo
