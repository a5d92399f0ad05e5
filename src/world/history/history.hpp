#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <optional>

#include "world/history/snapshots.hpp"

namespace salvo {

inline constexpr std::size_t default_history_bytes = std::size_t{256} << 20U;

/// Snapshots of one world by tick, within a cap on memory. Any tick is reached by restoring the
/// latest before it and playing on, so thinning them out costs time, and loses nothing.
///
/// A *keyframe* is taken at each multiple of `keyframe_ticks`. Others are kept only while the
/// *playhead*, the tick being shown, is going backwards through them.
class History {
 public:
  static constexpr std::uint64_t keyframe_ticks = 32;
  /// Keyframes of the last ten minutes are the last to be thinned to further apart than this.
  static constexpr std::uint64_t longest_seek_ticks = 256;

  /// Ticks that have no snapshot, between two that have.
  struct Gap {
    std::uint64_t after;
    std::uint64_t last_wanted;
  };

  /// Keeps a reference to `snapshots`.
  History(Snapshots& snapshots, std::size_t cap_bytes)
      : snapshots_(&snapshots), cap_bytes_(cap_bytes), budget_bytes_(cap_bytes) {}

  /// Call at the start and after each tick of play. It takes a keyframe if one is due, and
  /// otherwise compresses a little. A world that is too large loses its history.
  void keep(std::uint64_t tick);
  /// Gives up now if the world is going to use this much, and not once it does.
  void expect(std::size_t bytes);
  /// After giving up, for a world that has gone back to when it was small. `start` is tick 0.
  void begin_again(const Snapshot& start);
  /// Takes a snapshot for `tick`, unless there is one, and makes room for it.
  void add(std::uint64_t tick, std::uint64_t playhead);
  /// Restores the latest snapshot at or before `tick`. Precondition: is_on().
  void restore(std::uint64_t tick, Snapshots::Since since = Snapshots::Since::changed);

  void forget(std::uint64_t tick) { moments_.erase(tick); }
  void forget_from(std::uint64_t tick) {
    moments_.erase(moments_.lower_bound(tick), moments_.end());
  }
  /// Drops all but keyframes, and the others from `first` to `last`.
  void forget_in_betweens_outside(std::uint64_t first, std::uint64_t last);
  /// Keeps to less than the cap, while another history has the rest.
  void set_budget(std::size_t bytes, std::uint64_t playhead);

  [[nodiscard]] bool is_on() const { return !moments_.empty(); }
  [[nodiscard]] bool is_too_large() const { return is_too_large_; }
  [[nodiscard]] bool has(std::uint64_t tick) const { return moments_.contains(tick); }
  /// The tick of the latest snapshot at or before `tick`. Precondition: is_on().
  [[nodiscard]] std::uint64_t latest_at(std::uint64_t tick) const {
    return std::prev(moments_.upper_bound(tick))->first;
  }
  /// Likewise, the snapshot.
  [[nodiscard]] const Snapshot& snapshot_at(std::uint64_t tick) const {
    return moments_.at(latest_at(tick)).snapshot;
  }
  /// The latest that lacks a multiple of `spacing`, from `tick` back to `reach` before it.
  [[nodiscard]] std::optional<Gap> gap_behind(std::uint64_t tick, std::uint64_t spacing,
                                              std::uint64_t reach) const;
  /// How far apart the snapshots between two keyframes must be to fit in memory.
  [[nodiscard]] std::uint64_t finest_spacing() const;
  /// How far behind the playhead rewinding brings back keyframes that were thinned out.
  [[nodiscard]] std::uint64_t rewind_reach() const {
    return 2 * keyframe_ticks + (finest_spacing() == 1 ? longest_seek_ticks : 0);
  }
  [[nodiscard]] std::size_t bytes() const { return snapshots_->bytes(); }
  [[nodiscard]] std::size_t cap_bytes() const { return cap_bytes_; }

 private:
  struct Moment {
    Snapshot snapshot;
    bool is_compressed = false;
  };

  void give_up();
  void compress_some(std::uint64_t playhead);
  void thin_out(std::uint64_t playhead);

  Snapshots* snapshots_;
  std::size_t cap_bytes_;
  std::size_t budget_bytes_;
  std::map<std::uint64_t, Moment> moments_;
  bool has_in_betweens_ = false;
  bool has_uncompressed_ = false;
  std::size_t pages_per_keyframe_ = 0;  ///< That changed, the last time.
  bool is_too_large_ = false;
};

}  // namespace salvo
