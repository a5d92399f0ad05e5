#pragma once

// The same moment under another pool: two passes over one stretch of play, compared tick for tick.

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "lab/bench/bench_result.hpp"
#include "lab/bench/trial.hpp"
#include "support/stopwatch.hpp"

namespace salvo {

struct TwoPasses {
  std::shared_ptr<MeteredWorld> world;
  Snapshot start;  ///< Of that world.
  TickSpan span;
  /// As it was played, and with the other pool. Their commands agree up to the start.
  std::array<std::shared_ptr<const Replay>, 2> lines;
};

/// `played`, with `changes` to its pool given at `span.begin`, after `commands_given` of its own.
/// Its own later changes to those settings are left out, and it ends with the span.
Replay with_other_pool(const Replay& played, std::size_t commands_given, TickSpan span,
                       const std::vector<Command>& changes);

struct PassResult {
  Settings settings;  ///< In its first tick.
  bool changes_later = false;
  // For each tick:
  std::vector<double> tick_ms;  ///< As usual_times().
  std::vector<double> active;   ///< Bodies.
  std::vector<double> lost;     ///< So far: shots dropped, starved or recycled.
  // Of the ticks after those of the change:
  Spread mean_ms;
  double p99_ms = 0;
  std::uint64_t state_hash = 0;
};

struct ComparisonResult {
  TickSpan span;
  std::array<PassResult, 2> passes;
  /// While the pool was being resized or parked anew, which is a cost of changing and not of having
  /// it. They are left out of the times of both passes.
  std::uint64_t changing_ticks = 0;
  int repeats = 0;
  double clock_step_ms = 0;

  /// One sentence on shots lost, and one on time.
  [[nodiscard]] std::string on_shots() const;
  [[nodiscard]] std::string on_time() const;
  [[nodiscard]] std::string method() const;
};

/// Runs both passes in turns, several times, with nothing drawn and no history kept.
class Comparison {
 public:
  Comparison(const TwoPasses& input, double clock_step_ms);

  /// Returns whether there is more to do.
  bool step();
  /// Call it before the world's owner uses that again.
  void give_world_back() const { start_.world->give_back(); }
  /// From 0 to 1.
  [[nodiscard]] double done() const;
  /// Until there is no more to do, only its span is set.
  [[nodiscard]] const ComparisonResult& result() const { return result_; }

 private:
  void note_tick(std::size_t pass, const Simulation& simulation);
  void finish_repeat();
  void sum_up();

  StartingPoint start_;
  std::array<std::shared_ptr<const Replay>, 2> lines_;
  ComparisonResult result_;
  std::vector<Trial> trials_;
  std::array<std::vector<std::vector<double>>, 2> tick_ms_;  ///< By pass, repeat and tick.
  std::uint64_t lost_at_start_ = 0;
  std::uint64_t turns_ = 0;
  int planned_repeats_;
  Stopwatch stopwatch_;
};

}  // namespace salvo
