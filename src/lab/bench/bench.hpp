#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "lab/bench/bench_result.hpp"
#include "lab/bench/trial.hpp"
#include "lab/session/session.hpp"
#include "support/stopwatch.hpp"
#include "world/history/history.hpp"
#include "world/replay/replay.hpp"

namespace salvo {

struct BenchDef {
  /// The input is cut short if it would take longer than this.
  double budget_s = 45;
  std::optional<int> repeats = {};  ///< Otherwise 3, and up to 7 as the budget allows.
  /// If set, all the ticks after these are timed, and not only the busiest stretch.
  std::optional<std::uint64_t> warmup_ticks = {};
  std::optional<std::uint32_t> extra_size = {};  ///< One more for the sweep.
  /// If set, the input ends at the first multiple of this many ticks at which demand has settled.
  std::optional<std::uint64_t> settle_step_ticks = {};
  bool times_idle_input = true;  ///< Though too little is fired in it for a verdict.
  std::size_t threads = 1;
  double clock_step_ms = 0;  ///< If the clock is coarse, ticks are timed in runs.
};

/// Told how much is done, 0 to 1, every few ticks. Returning false ends the benchmark early.
using BenchProgress = std::function<bool(double done)>;

/// What a session knows of its play. A benchmark borrows its world, to start the cases from one of
/// its snapshots.
struct Played {
  const PlayHistory& ticks;
  const History& history;
  std::shared_ptr<MeteredWorld> world;

  static Played in(const Session& session) {
    return {session.timeline().play(), session.timeline().history(), session.world()};
  }
};

/// Runs an input under every case, a few ticks at a time; docs/measuring.md gives the method. Sizes
/// are swept in the flight mode that the input ends in.
class Bench {
 public:
  /// `played` is of the session that made `input`. Without it, that is played again.
  Bench(Replay input, const BenchDef& def, const std::optional<Played>& played = {});
  Bench(const Bench&) = delete;
  Bench& operator=(const Bench&) = delete;

  /// Returns whether there is more to do. Memory is counted by thread, so one takes every step.
  bool step();
  /// Call it before the session uses its world again.
  void give_world_back() const;
  /// From 0 to 1.
  [[nodiscard]] double done() const { return done_; }
  /// Known before any case is timed.
  [[nodiscard]] std::optional<SizeAdvice> advice() const {
    return cases_.empty() && planned_repeats_ > 0 ? std::nullopt : std::optional(result_.advice);
  }
  /// What the finished repeats have shown, or nothing if there are none.
  [[nodiscard]] std::optional<BenchResult> result();

 private:
  struct Case {
    CaseResult* result;
    std::int64_t start_bytes = 0;  ///< Of heap.
    /// One for each repeat.
    std::vector<double> p50_ms = {}, p99_ms = {};
    /// For each repeat, its timed ticks: without the time of sand and water, and with it.
    std::vector<std::vector<double>> tick_ms = {}, whole_tick_ms = {};
  };
  /// A run that finds the demand: as played, or in one flight mode with no limit on the pool.
  struct Survey {
    std::optional<Flight> flight;
    Trial trial;
    double deadline_s;
    double done_before;
    std::optional<History> history = {};  ///< As played, for the cases to start from.
  };

  /// Every case run once, in rounds in which each has a turn.
  struct Repeat {
    double started_s;
    double done_before;
    std::vector<Trial> trials = {};
    std::uint64_t ticks = 0;  ///< Before this round.
    std::uint64_t round = 0;
    std::size_t turns_taken = 0;  ///< In this round.
    std::uint64_t turn_ticks = 1;
    Stopwatch round_time = {};
  };

  [[nodiscard]] Settings settings(Strategy strategy, Flight flight, std::uint32_t size,
                                  Overflow overflow = Overflow::grow) const;
  [[nodiscard]] Trial trial_of(const SettingsOverrides& pool) const;
  [[nodiscard]] bool can_run(Flight flight) const;
  [[nodiscard]] double elapsed_s() const { return stopwatch_.elapsed_ms() / 1000 - lead_in_s_; }
  void report(double done);
  void begin_survey(std::optional<Flight> flight);
  void survey_a_tick(Survey& survey);
  void take_play(const PlayHistory& played, const History& history,
                 const std::shared_ptr<SharedWorld>& world);
  void lead_in_a_tick(Trial& lead_in);
  void choose_what_to_run(const PlayHistory& played);
  void take_peaks(Flight flight, const PlayHistory& unlimited);
  [[nodiscard]] std::uint32_t shared_peak(Flight flight) const;
  void plan_cases();

  void add_trial(Repeat& repeat);
  void take_turn(Repeat& repeat);
  void finish_round(Repeat& repeat);
  [[nodiscard]] double allowed_s(const Repeat& repeat) const;
  void settle_plan(const Trial& first_case, double repeat_s);
  void collect(const Trial& trial, Case& one) const;

  std::shared_ptr<const Replay> input_;
  std::uint64_t ticks_to_run_;  ///< By each case, as time allows.
  BenchDef def_;
  Threads threads_;
  Stopwatch stopwatch_;
  BenchResult result_;
  std::shared_ptr<SharedWorld> borrowed_;
  std::optional<Trial> lead_in_;  ///< Plays from the nearest snapshot to where the cases start.
  double lead_in_s_ = 0;          ///< It is not in the budget, which a large world's could use up.
  std::optional<StartingPoint> start_;  ///< Unless the cases start in new worlds.
  std::vector<Flight> to_survey_;       ///< The next is last.
  std::optional<Survey> survey_;
  std::vector<Case> cases_;
  std::optional<Repeat> repeat_;
  /// By Flight, and then for each tick of its survey.
  std::array<std::vector<Demand>, names<Flight>.size()> unlimited_demand_;
  std::int64_t idle_bytes_ = 0;
  int planned_repeats_;
  double done_ = 0;
};

/// A whole Bench. If ended early it gives what the finished repeats showed.
std::optional<BenchResult> run_bench(Replay input, const BenchDef& def,
                                     const BenchProgress& progress);

}  // namespace salvo
