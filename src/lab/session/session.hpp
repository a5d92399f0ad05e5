#pragma once

#include <cstdint>
#include <memory>
#include <salvo/timing/frame_recorder.hpp>
#include <salvo/timing/statistics.hpp>
#include <vector>

#include "lab/frames/frame_row.hpp"
#include "lab/session/demand_meter.hpp"
#include "lab/session/summary.hpp"
#include "world/replay/player.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// How busy each tick of a session was.
struct PlayHistory {
  std::vector<Demand> demand;
  std::vector<double> load;  ///< As DemandMeter::load().
  std::vector<double> tick_ms;
  bool is_estimate = false;  ///< As DemandMeter::is_estimate().

  void reserve(std::size_t ticks);
  void add(const DemandMeter& meter, double duration_ms);
  [[nodiscard]] SizeAdvice size_advice() const;
};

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

  /// Stores every command and periodic hashes, for replay(), and the history(). Call it before the
  /// first tick.
  void keep_replay();
  /// The session since its last restart. Precondition: keep_replay() was called.
  [[nodiscard]] Replay replay() const;
  /// Of the same ticks.
  [[nodiscard]] const PlayHistory& history() const { return history_; }
  /// Null unless it is playing a replay.
  [[nodiscard]] const ReplayPlayer* player() const { return player_ ? &*player_ : nullptr; }

  void apply(const Command& command);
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
  [[nodiscard]] const Simulation& simulation() const { return *simulation_; }
  [[nodiscard]] const DemandMeter& demand() const { return demand_; }
  [[nodiscard]] Summary summary() const;

 private:
  struct Measurements {
    DurationSamples tick_ms;
    DurationSamples frame_ms;
    double live_total = 0;
    std::uint64_t allocations = 0;
    /// The counters as they were at the last fill_in().
    PoolCounts pool;
    std::uint64_t resizes = 0;
  };

  void carry_out(const Command& command);
  void give_replayed_commands();
  [[nodiscard]] bool past_warmup() const { return simulation_->ticks() > warmup_ticks_; }

  SharedScene scene_;
  std::uint64_t warmup_ticks_;
  Threads threads_;
  std::unique_ptr<Simulation> simulation_;
  DemandMeter demand_{*simulation_};
  PlayHistory history_;
  std::optional<ReplayPlayer> player_;
  std::optional<Replay> kept_;  ///< Without its scene, which replay() adds.
  Measurements measured_;
  FrameRow row_;  ///< What the ticks since the last fill_in() added up to.
  bool windowed_ = false;
};

}  // namespace salvo
