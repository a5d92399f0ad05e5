#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "lab/bench/bench_result.hpp"
#include "lab/bench/demand.hpp"
#include "lab/bench/trial.hpp"
#include "support/stopwatch.hpp"
#include "world/replay/replay.hpp"

namespace salvo {

struct BenchDef {
  /// The input is cut short if it would take longer than this.
  double budget_s = 45;
  std::optional<int> repeats = {};  ///< Otherwise 3, and up to 7 as the budget allows.
  /// Otherwise half of the ticks if the scene has emitters, to let their shots build up.
  std::optional<std::uint64_t> warmup_ticks = {};
  std::optional<std::uint32_t> extra_size = {};  ///< One more for the sweep.
  /// If set, the input ends at the first multiple of this many ticks at which demand has settled.
  std::optional<std::uint64_t> settle_step_ticks = {};
  std::size_t threads = 1;
  double clock_step_ms = 0;  ///< If the clock is coarse, ticks are timed in runs.
};

/// Told how much is done, 0 to 1, every few ticks. Returning false ends the benchmark early.
using BenchProgress = std::function<bool(double done)>;

/// A scene as benchmark input, with the demo's player if it needs one.
Replay scripted_input(const Scene& scene, const Settings& settings, std::uint64_t ticks);

/// Runs an input under every case, a few ticks at a time; docs/measuring.md gives the method. Sizes
/// are swept in the input's own flight mode.
class Bench {
 public:
  Bench(Replay input, const BenchDef& def);
  Bench(const Bench&) = delete;
  Bench& operator=(const Bench&) = delete;

  /// Returns whether there is more to do. Memory is counted by thread, so one takes every step.
  bool step();
  /// From 0 to 1.
  [[nodiscard]] double done() const { return done_; }
  /// What the finished repeats have shown, or nothing if there are none.
  [[nodiscard]] std::optional<BenchResult> result();

 private:
  struct Case {
    CaseResult* result;
    std::vector<double> p50_ms = {}, p99_ms = {}, mean_ms = {};  ///< One for each repeat.
  };
  /// A run that finds the peak demand in one flight mode.
  struct Survey {
    Flight flight;
    Trial trial;
    double deadline_s;
    double done_before;
    DemandHistory demand = {};
    std::uint64_t ticks = 0;
  };
  /// Every case run from the start, in rounds in which each has a turn.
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
  [[nodiscard]] bool can_run(Flight flight) const;
  [[nodiscard]] double elapsed_s() const { return stopwatch_.elapsed_ms() / 1000; }
  void report(double done);
  void begin_survey(Flight flight);
  void survey_a_tick(Survey& survey);
  void finish_survey(const Survey& survey);
  [[nodiscard]] std::uint32_t shared_peak(Flight flight) const;
  void plan_cases();
  void begin_repeat();
  void take_turn(Repeat& repeat);
  void finish_round(Repeat& repeat);
  [[nodiscard]] double allowed_s(const Repeat& repeat) const;
  void settle_plan(double repeat_s);
  void collect(const Trial& trial, Case& one) const;

  std::shared_ptr<const Replay> input_;
  BenchDef def_;
  Threads threads_;
  Stopwatch stopwatch_;
  BenchResult result_;
  std::vector<Flight> to_survey_;  ///< The next is last.
  std::optional<Survey> survey_;
  std::vector<Case> cases_;
  std::optional<Repeat> repeat_;
  /// By Flight, and then after each tick of its survey.
  std::array<std::vector<std::uint32_t>, names<Flight>.size()> peaks_so_far_;
  std::int64_t idle_bytes_ = 0;
  int planned_repeats_;
  double done_ = 0;
};

/// A whole Bench. If ended early it gives what the finished repeats showed.
std::optional<BenchResult> run_bench(Replay input, const BenchDef& def,
                                     const BenchProgress& progress);

}  // namespace salvo
