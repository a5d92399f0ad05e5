#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "lab/bench/shared_world.hpp"
#include "lab/session/play_history.hpp"
#include "world/replay/player.hpp"

namespace salvo {

/// Trials that are compared take turns of this many: long enough for each to warm the caches, and
/// short enough for all to share the same noise.
inline constexpr std::uint64_t ticks_per_turn = 20;
inline constexpr int fewest_repeats = 3;
inline constexpr int most_repeats = 7;

/// One run of the input under one combination of settings, which can be advanced a little at a
/// time.
class Trial {
 public:
  /// In a new world. With no overrides it is the input as it was played.
  Trial(std::shared_ptr<const Replay> input, const SettingsOverrides& overrides,
        const Threads& threads);
  /// From a moment of the input, where the pool is given any overrides at once.
  Trial(std::shared_ptr<const Replay> input, const SettingsOverrides& overrides,
        const StartingPoint& start);

  void tick();

  /// As this trial left it, until another from the same starting point is used.
  [[nodiscard]] MeteredWorld& world() const { return shared_->enter(branch_); }
  [[nodiscard]] const std::shared_ptr<SharedWorld>& shared_world() const { return shared_; }
  /// For each of its ticks so far.
  [[nodiscard]] const PlayHistory& history() const { return history_; }
  /// The part of a tick that went on sand and water, which no choice of pool changes.
  [[nodiscard]] const std::vector<double>& scenery_ms() const { return scenery_ms_; }
  [[nodiscard]] const std::vector<std::uint32_t>& allocations() const { return allocations_; }
  /// Dropped or starved.
  [[nodiscard]] const std::vector<std::uint32_t>& shots_lost() const { return shots_lost_; }
  /// In a new world, with those of its fills.
  [[nodiscard]] std::uint64_t shots_fired() const { return shots_fired_; }
  /// The most heap that it has held between ticks, beyond what it started with.
  [[nodiscard]] std::int64_t peak_growth_bytes() const { return peak_bytes_; }

 private:
  ReplayPlayer player_;
  std::shared_ptr<SharedWorld> shared_;
  SharedWorld::Branch branch_;
  PlayHistory history_;
  std::vector<double> scenery_ms_;
  std::vector<std::uint32_t> allocations_;
  std::vector<std::uint32_t> shots_lost_;
  std::uint64_t shots_fired_ = 0;
  std::int64_t bytes_ = 0;
  std::int64_t peak_bytes_ = 0;
};

/// The heap that a world holds before its first tick.
std::int64_t bytes_of_new_world(const SharedScene& scene, const Settings& settings);

}  // namespace salvo
