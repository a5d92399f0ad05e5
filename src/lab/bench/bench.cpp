#include "lab/bench/bench.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

#include "lab/bench/demand.hpp"
#include "lab/bench/trial.hpp"
#include "lab/bench/verdict.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"
#include "world/replay/demo.hpp"
#include "world/sim/fills.hpp"
#include "world/sim/state_hash.hpp"

namespace salvo {
namespace {

constexpr int fewest_repeats = 3;
constexpr int most_repeats = 7;
/// Long enough for a case to warm the caches, short enough for all to share the same noise.
constexpr std::uint64_t ticks_per_turn = 20;
/// Of the budget, for finding the peak demand in each flight mode.
constexpr double peak_search_share = 0.12;
/// Enough spare bodies for their cost to show.
constexpr std::uint32_t many_spares = 10'000;

Spread spread_of(const std::vector<double>& values) {
  const auto [low, high] = std::minmax_element(values.begin(), values.end());
  return {median(values), *low, *high};
}

class Bench {
 public:
  Bench(Replay input, const BenchDef& def, const BenchProgress& progress)
      : input_(std::make_shared<const Replay>(std::move(input))),
        def_(def),
        progress_(progress),
        threads_(def.threads) {
    result_.threads = def.threads;
    result_.name = input_->scene.name;
    result_.input_ticks = result_.surveyed_ticks = input_->ticks;
    result_.swept_flight = input_->settings.flight;
  }

  std::optional<BenchResult> run() {
    idle_bytes_ =
        Trial(input_,
              settings(Strategy::park, can_run(Flight::held) ? Flight::held : Flight::bulk, 0),
              threads_)
            .peak_bytes();
    // The advice is for the swept mode, so a slow run of another must not cut it short.
    find_peak_demand(result_.swept_flight);
    for (const Flight flight : {Flight::held, Flight::coast, Flight::bulk}) {
      if (flight != result_.swept_flight && can_run(flight)) find_peak_demand(flight);
    }
    plan_cases();
    planned_repeats_ = def_.repeats.value_or(fewest_repeats);
    while (!stopped_ && result_.repeats < planned_repeats_) repeat();
    if (result_.repeats == 0) return std::nullopt;
    for (Case& one : cases_) {
      one.result->p50_ms = spread_of(one.p50_ms);
      one.result->p99_ms = spread_of(one.p99_ms);
      one.result->mean_ms = spread_of(one.mean_ms);
    }
    add_verdict(result_);
    return result_;
  }

 private:
  struct Case {
    CaseResult* result;
    std::vector<double> p50_ms = {}, p99_ms = {}, mean_ms = {};  ///< One for each repeat.
  };

  [[nodiscard]] Settings settings(Strategy strategy, Flight flight, std::uint32_t size,
                                  Overflow overflow = Overflow::grow) const {
    return {size, overflow, strategy, flight, input_->settings.seed, input_->settings.rate_scale};
  }
  [[nodiscard]] bool can_run(Flight flight) const {
    return !held_fill_fault(input_->scene, flight);
  }
  [[nodiscard]] double elapsed_s() const { return stopwatch_.elapsed_ms() / 1000; }

  void report(double done) {
    done_ = std::max(done_, std::min(done, 1.0));
    stopped_ = stopped_ || !progress_(done_);
  }

  void find_peak_demand(Flight flight) {
    const double deadline_s = elapsed_s() + peak_search_share * def_.budget_s;
    const double done_before = done_;
    Trial trial(input_, settings(Strategy::park, flight, 0), threads_);
    const bool swept = flight == result_.swept_flight;
    const std::uint64_t step = def_.settle_step_ticks.value_or(result_.input_ticks);
    const auto mode = static_cast<std::size_t>(flight);
    DemandHistory demand;
    std::uint64_t tick = 0;
    while (tick < result_.surveyed_ticks && !stopped_ && (tick == 0 || elapsed_s() < deadline_s)) {
      trial.tick();
      result_.peak_demand.at(mode) = trial.simulation().pool().counters().peak_active;
      peaks_so_far_.at(mode).push_back(result_.peak(flight));
      report(done_before + peak_search_share / 2 * static_cast<double>(tick++) /
                               static_cast<double>(result_.surveyed_ticks));
      if (!swept) continue;
      demand.note_tick(trial.simulation());
      if (tick % step == 0 && demand.settled()) break;
    }
    if (swept) {
      result_.settled = demand.settled();
      result_.demand_ticks = tick;
      result_.input_ticks = std::min((tick + step - 1) / step * step, result_.input_ticks);
    }
    result_.timed_ticks = result_.surveyed_ticks = result_.peak_ticks.at(mode) = tick;
  }

  /// Over the ticks that every mode was surveyed for, so that none is timed with more spare bodies
  /// only because its survey ran on.
  [[nodiscard]] std::uint32_t shared_peak(Flight flight) const {
    const auto& peaks = peaks_so_far_.at(static_cast<std::size_t>(flight));
    return peaks.empty() || result_.surveyed_ticks == 0 ? 0 : peaks.at(result_.surveyed_ticks - 1);
  }

  void plan_cases() {
    for (const Flight flight : {Flight::held, Flight::coast}) {
      for (const Strategy strategy :
           {Strategy::none, Strategy::park, Strategy::filter, Strategy::stacked}) {
        CaseResult& one = result_.strategies.emplace_back(
            CaseResult{settings(strategy, flight, shared_peak(flight))});
        if (shared_peak(flight) > pool_size_limit(strategy)) {
          one.skipped = fmt::format("needs more than its limit of {} bodies",
                                    with_commas(pool_size_limit(strategy)));
        }
        if (!can_run(flight)) one.skipped = "its fills are too large to have bodies";
      }
    }
    // Bulk shots have no bodies, so there are no strategies to compare.
    result_.strategies.push_back(
        {settings(Strategy::park, Flight::bulk, shared_peak(Flight::bulk))});
    const std::uint32_t peak = result_.peak(result_.swept_flight);
    std::set sizes{peak / 2, peak - peak / 4, size_for_peak(peak),
                   std::min(size_for_peak(peak) + many_spares, max_pool_size)};
    if (def_.extra_size) sizes.insert(*def_.extra_size);
    for (const std::uint32_t size : sizes) {
      result_.sizes.push_back(
          {settings(Strategy::park, result_.swept_flight, size, Overflow::drop)});
    }
    for (auto* group : {&result_.strategies, &result_.sizes}) {
      for (CaseResult& one : *group) {
        if (one.skipped.empty()) cases_.push_back({&one});
      }
    }
  }

  /// Runs every case from the start, in turns. The first repeat settles how many ticks they all
  /// get.
  void repeat() {
    const double started_s = elapsed_s();
    const double allowed_s = (def_.budget_s - started_s) / planned_repeats_;
    const bool first = result_.repeats == 0;
    const double done_before = done_;
    std::vector<Trial> trials;
    trials.reserve(cases_.size());
    for (const Case& one : cases_) trials.emplace_back(input_, one.result->settings, threads_);

    double round_s = 0;
    for (std::uint64_t tick = 0, round = 0; tick < result_.timed_ticks; ++round) {
      const Stopwatch round_time;
      // Turns shorten as ticks grow slow, or one round could overrun the whole budget.
      const std::uint64_t turn =
          std::min(tick == 0 || round_s > 2 ? 1 : ticks_per_turn, result_.timed_ticks - tick);
      for (std::size_t i = 0; i < trials.size(); ++i) {
        Trial& trial = trials[(i + round + result_.repeats) % trials.size()];
        for (std::uint64_t done = 0; done < turn && !stopped_; ++done) trial.tick();
        const double share = static_cast<double>(tick) / static_cast<double>(result_.timed_ticks);
        const double of_repeat =
            first ? std::max(share, (elapsed_s() - started_s) / allowed_s) : share;
        report(done_before + (1 - done_before) * std::min(of_repeat, 1.0) /
                                 (first ? most_planned() : planned_repeats_ - result_.repeats));
      }
      if (stopped_) return;
      tick += turn;
      round_s = round_time.elapsed_ms() / 1000 * ticks_per_turn / static_cast<double>(turn);
      if (first && elapsed_s() - started_s + std::min(round_s, 2.0) > allowed_s)
        result_.timed_ticks = tick;
    }
    if (first) settle_plan(elapsed_s() - started_s);
    for (std::size_t i = 0; i < trials.size(); ++i) collect(trials[i], cases_[i]);
    ++result_.repeats;
  }

  [[nodiscard]] int most_planned() const { return def_.repeats.value_or(most_repeats); }

  void settle_plan(double repeat_s) {
    const std::uint64_t usual = input_->scene.emitters.empty() ? 0 : result_.timed_ticks / 2;
    result_.warmup_ticks = std::min(def_.warmup_ticks.value_or(usual), result_.timed_ticks - 1);
    if (def_.repeats) return;
    const double affordable = 1 + 0.6 * (def_.budget_s - elapsed_s()) / std::max(repeat_s, 1e-6);
    planned_repeats_ =
        static_cast<int>(std::clamp<double>(affordable, fewest_repeats, most_repeats));
  }

  void collect(const Trial& trial, Case& one) const {
    const auto warmup = static_cast<std::ptrdiff_t>(result_.warmup_ticks);
    std::vector<double> tick_ms(trial.tick_ms().begin() + warmup, trial.tick_ms().end());
    const Percentiles ms = frame_statistics(tick_ms).frame_ms;
    one.p50_ms.push_back(ms.p50);
    one.p99_ms.push_back(ms.p99);
    one.mean_ms.push_back(std::accumulate(tick_ms.begin(), tick_ms.end(), 0.0) /
                          static_cast<double>(tick_ms.size()));

    // These come out the same in every repeat.
    const ShotCounters& shots = trial.simulation().shots().counters();
    CaseResult& result = *one.result;
    result.allocations = std::accumulate(trial.allocations().begin() + warmup,
                                         trial.allocations().end(), std::uint64_t{0});
    result.memory_bytes = std::max<std::int64_t>(trial.peak_bytes() - idle_bytes_, 0);
    result.fired = shots.fired;
    result.lost = shots.dropped + shots.ended_by(EndReason::starved);
    result.timed_lost = std::accumulate(trial.shots_lost().begin() + warmup,
                                        trial.shots_lost().end(), std::uint64_t{0});
    result.state_hash = state_hash(trial.simulation());
  }

  std::shared_ptr<const Replay> input_;
  const BenchDef& def_;
  const BenchProgress& progress_;
  Threads threads_;
  Stopwatch stopwatch_;
  BenchResult result_;
  std::vector<Case> cases_;
  /// By Flight, and then after each tick of its survey.
  std::array<std::vector<std::uint32_t>, names<Flight>.size()> peaks_so_far_;
  std::int64_t idle_bytes_ = 0;
  int planned_repeats_ = 0;
  double done_ = 0;
  bool stopped_ = false;
};

}  // namespace

Replay scripted_input(const Scene& scene, const Settings& settings, std::uint64_t ticks) {
  // An hour of aiming is script enough; past it the trigger stays as it was left.
  constexpr std::uint64_t longest_script = std::uint64_t{3600} * ticks_per_second;
  Replay input{scene, settings, ticks};
  if (!wants_a_player(scene)) return input;
  const Simulation stage(scene, default_settings(scene));
  for (std::uint64_t tick = 0; tick < std::min(ticks, longest_script); ++tick) {
    for (const Command& command : demo_commands(stage, tick))
      input.commands.push_back({tick, command});
  }
  return input;
}

std::optional<BenchResult> run_bench(Replay input, const BenchDef& def,
                                     const BenchProgress& progress) {
  if (input.ticks == 0) return std::nullopt;
  return Bench(std::move(input), def, progress).run();
}

}  // namespace salvo
