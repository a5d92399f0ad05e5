#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace salvo {

/// What a recording keeps of a pool. For a pool of your own, fill in those that you know.
struct PoolCounts {
  static constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

  // As they stand.
  double live = unknown;  ///< Shots, with or without a body.
  double active = unknown;
  double reserved = unknown;
  double peak_active = unknown;  ///< The most that have been active at once, even within a step.

  // Totals since the pool was made.
  double acquired = unknown;
  double released = unknown;
  double created = unknown;
  double destroyed = unknown;
  double dropped = unknown;   ///< Requests that were refused.
  double starved = unknown;   ///< Shots that ended for want of a body.
  double recycled = unknown;  ///< Loans that were ended to serve another.
  double busy_ms = unknown;

  /// These counts, with each total less that of `earlier`, if that is known.
  [[nodiscard]] PoolCounts since(const PoolCounts& earlier) const;
  /// False if a total is below that of `earlier`, as it is once the pool has been made anew.
  [[nodiscard]] bool follows(const PoolCounts& earlier) const;
};

/// Of a Projectiles, a BodyPool or an ObjectPool. As a template, it needs none of their headers.
template <class Pool>
[[nodiscard]] PoolCounts counts_of(const Pool& pool) {
  if constexpr (requires { pool.pool(); }) {
    using Reason = decltype(pool.endings().begin()->reason);
    PoolCounts counts = counts_of(pool.pool());
    counts.live = static_cast<double>(pool.live());
    counts.dropped = static_cast<double>(pool.counters().dropped);
    counts.starved = static_cast<double>(pool.counters().ended_by(Reason::starved));
    return counts;
  } else if constexpr (requires { pool.bodies(); }) {
    const auto& totals = pool.counters();
    PoolCounts counts = counts_of(pool.bodies());
    counts.peak_active = totals.peak_active;
    counts.acquired = static_cast<double>(totals.acquired);
    counts.released = static_cast<double>(totals.released);
    counts.created = static_cast<double>(totals.created);
    counts.destroyed = static_cast<double>(totals.destroyed);
    counts.dropped = static_cast<double>(totals.refused);
    counts.recycled = static_cast<double>(totals.recycled);
    counts.busy_ms = totals.busy_ms;
    return counts;
  } else {
    return {.active = static_cast<double>(pool.active_count()),
            .reserved = static_cast<double>(pool.reserved_count())};
  }
}

/// Who writes a recording's rows, and what happens when they come faster than the disk takes them.
enum class Writing : std::uint8_t {
  lose_when_full,  ///< A thread does, and no frame waits. Lost rows show as a gap in `frame`.
  wait_when_full,  ///< A thread does, and no row is lost: for a run that can outpace any disk.
  without_thread,  ///< The caller does, in about one frame every 0.1 s: where there are no threads.
};

struct RecordingProgress {
  std::uint64_t rows = 0;  ///< Written, or waiting to be.
  std::uint64_t rows_lost = 0;
  bool done = false;  ///< Writing has ended, because it was stopped or has failed.
  std::string error;  ///< Empty unless writing has failed.
};

class RowWriter;

struct FrameRecorderDef {
  std::filesystem::path path = "frames.csv";  ///< Missing folders are made.
  /// The parts of a frame. "ai" becomes the column `ai_ms`. They may nest or overlap.
  std::vector<std::string> phases = {};
  /// Other numbers to keep for each frame, such as "enemies".
  std::vector<std::string> counters = {};
  /// Such as the level and the build. It goes into a JSON file beside the recording.
  std::vector<std::pair<std::string, std::string>> metadata = {};
  /// Otherwise a file that has the name already is kept, and this one is numbered: frames_2.csv.
  bool replace = false;
  /// Whether the file has the columns that record_pool() fills.
  bool pool_columns = true;
  Writing writing = Writing::lose_when_full;
};

/// Records a game's frames as CSV for `salvo report`:
///
///     FrameRecorder recorder({.path = "frames.csv", .phases = {"ai", "physics"}});
///     while (playing) {
///       { const auto timer = recorder.time("ai"); think(); }
///       { const auto timer = recorder.time("physics"); step(); }
///       recorder.record_pool(shots);
///       recorder.end_frame();
///     }
///
/// - Errors: a name that cannot be used, or was not declared, throws std::invalid_argument. Trouble
///   with the file never throws: it ends the recording, and error() says why.
/// - Crashes: a killed process leaves a readable file that lacks about its last 0.1 s.
/// - Cost: no frame allocates or waits for the disk. The constructor and finish() wait for it.
/// - Threading: one thread at a time. Time other threads' work yourself, and give it to add_ms().
class FrameRecorder {
 public:
  /// Adds the time for which it lives to a phase. It must not outlive its recorder.
  class [[nodiscard]] Timer {
   public:
    Timer(const Timer&) = delete;
    Timer& operator=(const Timer&) = delete;
    ~Timer() { recorder_.leave(phase_); }

   private:
    friend class FrameRecorder;
    Timer(FrameRecorder& recorder, std::size_t phase) : recorder_(recorder), phase_(phase) {}

    FrameRecorder& recorder_;
    std::size_t phase_;
  };

  /// Begins the file, and the first frame.
  explicit FrameRecorder(const FrameRecorderDef& def);
  FrameRecorder(const FrameRecorder&) = delete;
  FrameRecorder& operator=(const FrameRecorder&) = delete;
  ~FrameRecorder();

  /// A phase's times add up within a frame. A timer inside another of the same phase adds nothing,
  /// and one that is still running at end_frame() goes on into the next frame.
  Timer time(std::string_view phase);
  /// Adds a time that was measured elsewhere. One that is negative or not finite is ignored.
  void add_ms(std::string_view phase, double duration_ms);
  /// A counter starts each frame at zero.
  void set_count(std::string_view counter, double value);
  void add_count(std::string_view counter, double amount = 1);

  /// Notes a Projectiles, a BodyPool or an ObjectPool: one pool, once or more in each frame. Its
  /// events count from the first call, and again from the first call with a pool that replaces it.
  template <class Pool>
  void record_pool(const Pool& pool) {
    record_pool(counts_of(pool));
  }
  void record_pool(const PoolCounts& counts);

  /// Leaves the time since the last end_frame() out of the frame. Most games need not call it.
  void begin_frame();
  /// Writes the frame's row, and begins the next frame.
  void end_frame();
  /// Likewise, for a game that measures the whole frame itself.
  void end_frame(double frame_ms);

  /// Writes the remaining rows and closes the file, as the destructor does. False after an error.
  bool finish();
  /// The file that is being written, which may be a numbered one.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Such as "cannot write frames.csv: No space left on device". Empty while all is well.
  [[nodiscard]] std::string error() const { return progress().error; }
  [[nodiscard]] RecordingProgress progress() const;

 private:
  using Moment = std::chrono::steady_clock::time_point;
  struct Phase {
    int timers = 0;  ///< That are running.
    Moment since = {};
    double total_ms = 0;
  };

  void leave(std::size_t phase);
  void write_frame(Moment now, double frame_ms);

  FrameRecorderDef def_;
  std::filesystem::path path_;
  std::vector<Phase> phases_;
  std::vector<double> counts_;
  std::optional<PoolCounts> pool_;  ///< As last noted.
  PoolCounts pool_at_frame_start_;
  bool pool_noted_ = false;  ///< In this frame.
  std::vector<double> row_;
  double time_s_ = 0;
  Moment frame_start_;
  std::unique_ptr<RowWriter> writer_;
};

}  // namespace salvo
