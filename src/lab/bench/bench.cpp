#include "lab/bench/bench.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "lab/bench/verdict.hpp"
#include "support/coarse_clock.hpp"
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

}  // namespace

Bench::Bench(Replay input, const BenchDef& def)
    : input_(std::make_shared<const Replay>(std::move(input))),
      def_(def),
      threads_(def.threads),
      planned_repeats_(def.repeats.value_or(fewest_repeats)) {
  result_.threads = threads_.count();
  result_.clock_step_ms = def.clock_step_ms;
  result_.name = input_->scene.name;
  result_.input_ticks = result_.surveyed_ticks = input_->ticks;
  result_.swept_flight = input_->settings.flight;
  for (const Flight flight : {Flight::bulk, Flight::coast, Flight::held}) {
    if (flight != result_.swept_flight && can_run(flight)) to_survey_.push_back(flight);
  }
  // The advice is for the swept mode, so a slow run of another must not cut it short.
  to_survey_.push_back(result_.swept_flight);
}

bool Bench::step() {
  if (input_->ticks == 0 || result_.repeats == planned_repeats_) return false;
  if (survey_) {
    survey_a_tick(*survey_);
  } else if (!to_survey_.empty()) {
    begin_survey(to_survey_.back());
    to_survey_.pop_back();
  } else if (repeat_) {
    take_turn(*repeat_);
  } else {
    if (cases_.empty()) plan_cases();
    begin_repeat();
  }
  return true;
}

std::optional<BenchResult> Bench::result() {
  if (result_.repeats == 0) return std::nullopt;
  for (Case& one : cases_) {
    one.result->p50_ms = spread_of(one.p50_ms);
    one.result->p99_ms = spread_of(one.p99_ms);
    one.result->mean_ms = spread_of(one.mean_ms);
  }
  BenchResult judged = result_;
  add_verdict(judged);
  return judged;
}

Settings Bench::settings(Strategy strategy, Flight flight, std::uint32_t size,
                         Overflow overflow) const {
  return {size, overflow, strategy, flight, input_->settings.seed, input_->settings.rate_scale};
}

bool Bench::can_run(Flight flight) const {
  return !held_fill_fault(input_->scene, flight);
}

void Bench::report(double done) {
  done_ = std::max(done_, std::min(done, 1.0));
}

void Bench::begin_survey(Flight flight) {
  if (flight == result_.swept_flight) {
    const Flight plainest = can_run(Flight::held) ? Flight::held : Flight::bulk;
    idle_bytes_ = Trial(input_, settings(Strategy::park, plainest, 0), threads_).peak_bytes();
  }
  const double deadline_s = elapsed_s() + peak_search_share * def_.budget_s;
  survey_ = Survey{flight, Trial(input_, settings(Strategy::park, flight, 0), threads_), deadline_s,
                   done_};
}

void Bench::survey_a_tick(Survey& survey) {
  const auto mode = static_cast<std::size_t>(survey.flight);
  survey.trial.tick();
  result_.peak_demand.at(mode) = survey.trial.simulation().pool().counters().peak_active;
  peaks_so_far_.at(mode).push_back(result_.peak(survey.flight));
  report(survey.done_before + peak_search_share / 2 * static_cast<double>(survey.ticks++) /
                                  static_cast<double>(result_.surveyed_ticks));
  bool has_settled = false;
  if (survey.flight == result_.swept_flight) {
    survey.demand.note_tick(survey.trial.simulation());
    has_settled = survey.ticks % def_.settle_step_ticks.value_or(result_.input_ticks) == 0 &&
                  survey.demand.settled();
  }
  if (has_settled || survey.ticks == result_.surveyed_ticks || elapsed_s() >= survey.deadline_s) {
    finish_survey(survey);
    survey_.reset();
  }
}

void Bench::finish_survey(const Survey& survey) {
  if (survey.flight == result_.swept_flight) {
    const std::uint64_t step = def_.settle_step_ticks.value_or(result_.input_ticks);
    result_.settled = survey.demand.settled();
    result_.demand_ticks = survey.ticks;
    result_.input_ticks = std::min((survey.ticks + step - 1) / step * step, result_.input_ticks);
  }
  result_.peak_ticks.at(static_cast<std::size_t>(survey.flight)) = survey.ticks;
  result_.timed_ticks = result_.surveyed_ticks = survey.ticks;
}

/// Over the ticks that every mode was surveyed for, so that none is timed with more spare bodies
/// only because its survey ran on.
std::uint32_t Bench::shared_peak(Flight flight) const {
  const auto& peaks = peaks_so_far_.at(static_cast<std::size_t>(flight));
  return peaks.empty() || result_.surveyed_ticks == 0 ? 0 : peaks.at(result_.surveyed_ticks - 1);
}

void Bench::plan_cases() {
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
  result_.strategies.push_back({settings(Strategy::park, Flight::bulk, shared_peak(Flight::bulk))});
  const std::uint32_t peak = result_.peak(result_.swept_flight);
  std::set sizes{peak / 2, peak - peak / 4, size_for_peak(peak),
                 std::min(size_for_peak(peak) + many_spares, max_pool_size)};
  if (def_.extra_size) sizes.insert(*def_.extra_size);
  for (const std::uint32_t size : sizes) {
    result_.sizes.push_back({settings(Strategy::park, result_.swept_flight, size, Overflow::drop)});
  }
  for (auto* group : {&result_.strategies, &result_.sizes}) {
    for (CaseResult& one : *group) {
      if (one.skipped.empty()) cases_.push_back({&one});
    }
  }
}

void Bench::begin_repeat() {
  repeat_ = Repeat{elapsed_s(), done_};
  repeat_->trials.reserve(cases_.size());
  for (const Case& one : cases_)
    repeat_->trials.emplace_back(input_, one.result->settings, threads_);
  repeat_->round_time = {};
}

void Bench::take_turn(Repeat& repeat) {
  const std::size_t turn = repeat.turns_taken++ + repeat.round + result_.repeats;
  Trial& trial = repeat.trials[turn % repeat.trials.size()];
  for (std::uint64_t done = 0; done < repeat.turn_ticks; ++done) trial.tick();

  double share = static_cast<double>(repeat.ticks) / static_cast<double>(result_.timed_ticks);
  int repeats_left = planned_repeats_ - result_.repeats;
  if (result_.repeats == 0) {
    share = std::max(share, (elapsed_s() - repeat.started_s) / allowed_s(repeat));
    repeats_left = def_.repeats.value_or(most_repeats);
  }
  report(repeat.done_before + (1 - repeat.done_before) * std::min(share, 1.0) / repeats_left);
  if (repeat.turns_taken == repeat.trials.size()) finish_round(repeat);
}

/// The first repeat settles how many ticks they all get.
void Bench::finish_round(Repeat& repeat) {
  const bool is_first = result_.repeats == 0;
  const double taken_s = elapsed_s() - repeat.started_s;
  const double round_s = repeat.round_time.elapsed_ms() / 1000 * ticks_per_turn /
                         static_cast<double>(repeat.turn_ticks);
  repeat.ticks += repeat.turn_ticks;
  if (is_first && taken_s + std::min(round_s, 2.0) > allowed_s(repeat))
    result_.timed_ticks = repeat.ticks;
  if (repeat.ticks < result_.timed_ticks) {
    // Turns shorten as ticks grow slow, or one round could overrun the whole budget.
    repeat.turn_ticks =
        std::min(round_s > 2 ? 1 : ticks_per_turn, result_.timed_ticks - repeat.ticks);
    ++repeat.round;
    repeat.turns_taken = 0;
    repeat.round_time = {};
    return;
  }
  if (is_first) settle_plan(taken_s);
  for (std::size_t i = 0; i < cases_.size(); ++i) collect(repeat.trials[i], cases_[i]);
  ++result_.repeats;
  repeat_.reset();
}

double Bench::allowed_s(const Repeat& repeat) const {
  return (def_.budget_s - repeat.started_s) / planned_repeats_;
}

void Bench::settle_plan(double repeat_s) {
  const std::uint64_t usual = input_->scene.emitters.empty() ? 0 : result_.timed_ticks / 2;
  result_.warmup_ticks = std::min(def_.warmup_ticks.value_or(usual), result_.timed_ticks - 1);
  if (def_.repeats) return;
  const double affordable = 1 + 0.6 * (def_.budget_s - elapsed_s()) / std::max(repeat_s, 1e-6);
  planned_repeats_ = static_cast<int>(std::clamp<double>(affordable, fewest_repeats, most_repeats));
}

void Bench::collect(const Trial& trial, Case& one) const {
  const auto warmup = static_cast<std::ptrdiff_t>(result_.warmup_ticks);
  std::vector<double> tick_ms(trial.tick_ms().begin() + warmup, trial.tick_ms().end());
  const Percentiles ms = frame_statistics(tick_ms).frame_ms;
  one.p50_ms.push_back(def_.clock_step_ms > 0 ? median(fair_means(tick_ms, def_.clock_step_ms))
                                              : ms.p50);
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
  result.timed_lost = std::accumulate(trial.shots_lost().begin() + warmup, trial.shots_lost().end(),
                                      std::uint64_t{0});
  result.state_hash = state_hash(trial.simulation());
}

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
  Bench bench(std::move(input), def);
  while (bench.step() && progress(bench.done())) {
  }
  return bench.result();
}

}  // namespace salvo
