#include "lab/bench/bench.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <span>

#include "lab/bench/noise.hpp"
#include "lab/bench/verdict.hpp"
#include "support/coarse_clock.hpp"
#include "support/text.hpp"
#include "world/sim/fills.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {
namespace {

/// Of the budget, for finding the demand as played, and the peak in each flight mode.
constexpr double play_search_share = 0.3;
constexpr double peak_search_share = 0.1;
/// How many times the input is run at the least: every case in each repeat, and the surveys.
constexpr double fewest_runs = 13 * fewest_repeats + 3;
/// A shorter wait before the first shot is played, so that each case has a new world.
constexpr std::uint64_t shortest_wait_skipped = std::uint64_t{2} * ticks_per_second;
constexpr std::uint64_t handover_ticks = ticks_per_second / 2;
/// Enough spare bodies for their cost to show.
constexpr std::uint32_t many_spares = 10'000;

SettingsOverrides all_of_the_pool(const Settings& settings) {
  return {settings.pool_size, settings.overflow, settings.strategy, settings.flight};
}

template <class Number>
std::span<const Number> during(const std::vector<Number>& by_tick, TickSpan span) {
  return std::span(by_tick).subspan(span.begin, span.end - span.begin);
}

template <class Number>
double sum_of(std::span<const Number> numbers) {
  return std::accumulate(numbers.begin(), numbers.end(), 0.0);
}

std::uint32_t peak_of(std::span<const Demand> history) {
  return static_cast<std::uint32_t>(advise_size(history).peak_demand);
}

}  // namespace

Bench::Bench(Replay input, const BenchDef& def, const std::optional<Played>& played)
    : input_(std::make_shared<const Replay>(std::move(input))),
      ticks_to_run_(input_->ticks),
      def_(def),
      threads_(def.threads),
      planned_repeats_(def.repeats.value_or(fewest_repeats)) {
  result_.threads = threads_.count();
  result_.clock_step_ms = def.clock_step_ms;
  result_.name = input_->scene.name;
  result_.input_ticks = input_->ticks;
  result_.has_set_warmup = def.warmup_ticks.has_value();
  result_.swept_flight = input_->settings.flight;
  for (const auto& [tick, command] : input_->commands) {
    const auto* flight = std::get_if<Flight>(&command);
    if (flight == nullptr || *flight == result_.swept_flight || !can_run(*flight)) continue;
    result_.swept_flight = *flight;
    result_.flight_changed = true;
  }

  if (input_->ticks == 0) return;
  if (played) {
    borrowed_ = std::make_shared<SharedWorld>(played->world);
    take_play(played->ticks, played->history, borrowed_);
    give_world_back();
  } else {
    begin_survey(std::nullopt);
  }
}

void Bench::give_world_back() const {
  if (borrowed_) borrowed_->give_back();
}

bool Bench::step() {
  if (ticks_to_run_ == 0 || result_.repeats == planned_repeats_) return false;
  if (survey_) {
    survey_a_tick(*survey_);
  } else if (lead_in_) {
    lead_in_a_tick(*lead_in_);
  } else if (!to_survey_.empty()) {
    begin_survey(to_survey_.back());
    to_survey_.pop_back();
  } else if (repeat_) {
    repeat_->trials.size() < cases_.size() ? add_trial(*repeat_) : take_turn(*repeat_);
  } else {
    if (cases_.empty()) plan_cases();
    repeat_ = Repeat{elapsed_s(), done_};
  }
  return true;
}

std::optional<BenchResult> Bench::result() {
  if (result_.repeats == 0 && planned_repeats_ > 0) return std::nullopt;
  std::vector<CaseResult*> timed;
  for (Case& one : cases_) {
    one.result->p50_ms = spread_of(one.p50_ms);
    one.result->p99_ms = spread_of(one.p99_ms);
    one.result->mean_ms = mean_without_stalls(one.tick_ms, def_.clock_step_ms);
    one.result->whole_mean_ms = mean_without_stalls(one.whole_tick_ms, def_.clock_step_ms);
    timed.push_back(one.result);
  }
  for (const auto figure : {&CaseResult::p50_ms, &CaseResult::mean_ms, &CaseResult::whole_mean_ms})
    share_noise(timed, figure);
  BenchResult judged = result_;
  add_verdict(judged);
  return judged;
}

Settings Bench::settings(Strategy strategy, Flight flight, std::uint32_t size,
                         Overflow overflow) const {
  return {size, overflow, strategy, flight, input_->settings.seed, input_->settings.rate_scale};
}

Trial Bench::trial_of(const SettingsOverrides& pool) const {
  return start_ ? Trial(input_, pool, *start_) : Trial(input_, pool, threads_);
}

bool Bench::can_run(Flight flight) const {
  return !held_fill_fault(input_->scene, flight);
}

void Bench::report(double done) {
  done_ = std::max(done_, std::min(done, 1.0));
}

void Bench::begin_survey(std::optional<Flight> flight) {
  const double share = flight ? peak_search_share : play_search_share;
  const SettingsOverrides pool =
      flight ? all_of_the_pool(settings(Strategy::park, *flight, 0)) : SettingsOverrides{};
  survey_ = Survey{flight, trial_of(pool), elapsed_s() + share * def_.budget_s, done_};
  if (flight) return;
  survey_->history.emplace(survey_->trial.world().snapshots(), default_history_bytes);
  survey_->history->keep(0);
}

void Bench::survey_a_tick(Survey& survey) {
  survey.trial.tick();
  const PlayHistory& history = survey.trial.history();
  const std::uint64_t ticks = history.demand.size();
  if (survey.history) survey.history->keep(ticks);
  report(survey.done_before +
         peak_search_share / 2 * static_cast<double>(ticks) / static_cast<double>(ticks_to_run_));

  const bool has_settled = !survey.flight && def_.settle_step_ticks &&
                           ticks % *def_.settle_step_ticks == 0 && history.size_advice().settled;
  if (!has_settled && ticks < ticks_to_run_ && elapsed_s() < survey.deadline_s) return;
  survey.flight ? take_peaks(*survey.flight, history)
                : take_play(history, *survey.history, survey.trial.shared_world());
  survey_.reset();
}

void Bench::take_play(const PlayHistory& played, const History& history,
                      const std::shared_ptr<SharedWorld>& world) {
  const std::uint64_t ticks = played.demand.size();
  const std::uint64_t step = def_.settle_step_ticks.value_or(result_.input_ticks);
  result_.input_ticks = std::min((ticks + step - 1) / step * step, result_.input_ticks);
  result_.demand_ticks = ticks;
  result_.advice = played.size_advice();
  result_.busiest = def_.warmup_ticks ? TickSpan{std::min(*def_.warmup_ticks, ticks - 1), ticks}
                                      : busiest_stretch(played.load);
  result_.timed = result_.busiest;
  result_.most_shots = std::ranges::max(during(played.load, result_.busiest));
  if (result_.most_shots < fewest_shots_to_judge && !def_.times_idle_input) {
    planned_repeats_ = 0;
    return;
  }

  choose_what_to_run(played);
  if (const std::uint64_t begin = result_.ran.begin; begin > 0 && history.is_on()) {
    lead_in_.emplace(input_, SettingsOverrides{}, StartingPoint{world, history.snapshot_at(begin)});
  } else if (begin > 0) {
    lead_in_.emplace(input_, SettingsOverrides{}, threads_);
  }
  const bool was_unlimited =
      result_.ran.begin == 0 && !played.is_estimate && !result_.flight_changed;
  for (const Flight flight : {Flight::bulk, Flight::coast, Flight::held}) {
    if (flight == result_.swept_flight && was_unlimited) {
      take_peaks(flight, played);
    } else if (can_run(flight)) {
      to_survey_.push_back(flight);
    }
  }
}

void Bench::lead_in_a_tick(Trial& lead_in) {
  const Stopwatch spent;
  if (lead_in.world().simulation().ticks() < result_.ran.begin) {
    lead_in.tick();
  } else {
    start_ = {lead_in.shared_world(), lead_in.world().snapshots().take()};
    lead_in_.reset();
  }
  lead_in_s_ += spent.elapsed_ms() / 1000;
}

/// All of the fire if there is time, since the cases then meet the peak of its demand too.
void Bench::choose_what_to_run(const PlayHistory& played) {
  const auto is_affordable = [&](TickSpan span) {
    return fewest_runs * sum_of(during(played.tick_ms, span)) / 1000 < def_.budget_s - elapsed_s();
  };
  TickSpan& ran = result_.ran;
  ran = {0, result_.demand_ticks};
  const bool may_skip = !def_.warmup_ticks && result_.most_shots > 0;
  const auto wait_ticks = static_cast<std::uint64_t>(
      std::ranges::find_if(played.load, [](double load) { return load > 0; }) -
      played.load.begin());
  if (may_skip && wait_ticks >= shortest_wait_skipped) ran.begin = wait_ticks;
  if (!is_affordable(ran)) {
    ran = {may_skip ? start_of_fire(played.load, result_.busiest) : 0, result_.busiest.end};
    result_.skips_fire = ran.begin > wait_ticks;
  }
  ticks_to_run_ = ran.end - ran.begin;
}

void Bench::take_peaks(Flight flight, const PlayHistory& unlimited) {
  const auto mode = static_cast<std::size_t>(flight);
  std::vector<Demand>& demand = unlimited_demand_.at(mode) = unlimited.demand;
  if (result_.skips_fire) {
    // The shots of the snapshot have the bodies of the flight that they were fired in, at first.
    const std::uint64_t handover =
        std::min({handover_ticks, result_.busiest.begin - result_.ran.begin,
                  std::uint64_t{demand.size() - 1}});
    std::fill_n(demand.begin(), handover, demand[handover]);
  }
  result_.unlimited_peak.at(mode) = peak_of(demand);
  result_.peak_ticks.at(mode) = unlimited.demand.size();
  ticks_to_run_ = std::min<std::uint64_t>(ticks_to_run_, unlimited.demand.size());
}

/// Over the ticks that every mode was surveyed for, so that none is timed with more spare bodies
/// only because its survey ran on.
std::uint32_t Bench::shared_peak(Flight flight) const {
  const auto& demand = unlimited_demand_.at(static_cast<std::size_t>(flight));
  return demand.empty() ? 0 : peak_of(during(demand, {0, ticks_to_run_}));
}

void Bench::plan_cases() {
  const Flight plainest = can_run(Flight::held) ? Flight::held : Flight::bulk;
  idle_bytes_ = bytes_of_new_world({input_, &input_->scene}, settings(Strategy::park, plainest, 0));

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
  // An estimate that the replay has just shown to be too small is not one to advise.
  if (const std::uint32_t needed = result_.peak(result_.swept_flight);
      result_.advice.is_estimate && !result_.skips_fire && needed > result_.advice.size) {
    result_.advice.peak_demand = needed;
    result_.advice.size = size_with_spare(needed);
    result_.estimate_was_low = true;
  }

  const std::uint32_t advised = result_.recommended_size();
  const auto peak =
      static_cast<std::uint32_t>(std::min<std::uint64_t>(result_.advice.peak_demand, advised));
  std::set sizes{peak / 2, peak - peak / 4, advised,
                 std::min(advised + many_spares, max_pool_size)};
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

void Bench::add_trial(Repeat& repeat) {
  Case& one = cases_[repeat.trials.size()];
  if (result_.repeats == 0) {
    // A snapshot has the memory of the pool that was played with, which Box2D never gives back. So
    // a case from one starts with that of a new world, with all the bodies that it will want.
    Settings own = one.result->settings;
    if (start_ && own.strategy == Strategy::none) own.strategy = Strategy::park;
    one.start_bytes = bytes_of_new_world({input_, &input_->scene}, own);
  }
  repeat.trials.push_back(trial_of(all_of_the_pool(one.result->settings)));
  repeat.round_time = {};
}

void Bench::take_turn(Repeat& repeat) {
  const std::size_t turn = repeat.turns_taken++ + repeat.round + result_.repeats;
  Trial& trial = repeat.trials[turn % repeat.trials.size()];
  for (std::uint64_t done = 0; done < repeat.turn_ticks; ++done) trial.tick();

  double share = static_cast<double>(repeat.ticks) / static_cast<double>(ticks_to_run_);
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
    ticks_to_run_ = repeat.ticks;
  if (repeat.ticks < ticks_to_run_) {
    // Turns shorten as ticks grow slow, or one round could overrun the whole budget.
    repeat.turn_ticks = std::min(round_s > 2 ? 1 : ticks_per_turn, ticks_to_run_ - repeat.ticks);
    ++repeat.round;
    repeat.turns_taken = 0;
    repeat.round_time = {};
    return;
  }
  if (is_first) settle_plan(repeat.trials.front(), taken_s);
  for (std::size_t i = 0; i < cases_.size(); ++i) collect(repeat.trials[i], cases_[i]);
  ++result_.repeats;
  repeat_.reset();
}

double Bench::allowed_s(const Repeat& repeat) const {
  return (def_.budget_s - repeat.started_s) / planned_repeats_;
}

void Bench::settle_plan(const Trial& first_case, double repeat_s) {
  const std::vector<double>& load = first_case.history().load;
  const TickSpan timed =
      def_.warmup_ticks ? TickSpan{std::min(*def_.warmup_ticks, ticks_to_run_ - 1), ticks_to_run_}
                        : busiest_stretch(load);
  const std::uint64_t start = result_.ran.begin;
  result_.ran.end = start + ticks_to_run_;
  result_.timed = {start + timed.begin, start + timed.end};
  result_.most_shots = std::ranges::max(during(load, timed));

  if (def_.repeats) return;
  const double affordable = 1 + 0.6 * (def_.budget_s - elapsed_s()) / std::max(repeat_s, 1e-6);
  planned_repeats_ = static_cast<int>(std::clamp<double>(affordable, fewest_repeats, most_repeats));
}

void Bench::collect(const Trial& trial, Case& one) const {
  const TickSpan timed{result_.timed.begin - result_.ran.begin,
                       result_.timed.end - result_.ran.begin};
  std::vector<double> tick_ms;
  for (std::uint64_t tick = timed.begin; tick < timed.end; ++tick)
    tick_ms.push_back(std::max(trial.history().tick_ms[tick] - trial.scenery_ms()[tick], 0.0));
  const std::span<const double> whole_ms = during(trial.history().tick_ms, timed);
  one.tick_ms.push_back(tick_ms);
  one.whole_tick_ms.emplace_back(whole_ms.begin(), whole_ms.end());
  // Before the percentiles, which sort them.
  const double of_runs_ms = median(fair_means(tick_ms, def_.clock_step_ms));
  const Percentiles ms = frame_statistics(tick_ms).frame_ms;
  one.p50_ms.push_back(def_.clock_step_ms > 0 ? of_runs_ms : ms.p50);
  one.p99_ms.push_back(ms.p99);

  // These come out the same in every repeat.
  CaseResult& result = *one.result;
  result.allocations = static_cast<std::uint64_t>(sum_of(during(trial.allocations(), timed)));
  result.memory_bytes =
      std::max<std::int64_t>(one.start_bytes + trial.peak_growth_bytes() - idle_bytes_, 0);
  result.fired = trial.shots_fired();
  result.lost = static_cast<std::uint64_t>(sum_of(std::span(trial.shots_lost())));
  result.timed_lost = static_cast<std::uint64_t>(sum_of(during(trial.shots_lost(), timed)));
  result.state_hash = trial.world().simulation().state_hash();
}

std::optional<BenchResult> run_bench(Replay input, const BenchDef& def,
                                     const BenchProgress& progress) {
  Bench bench(std::move(input), def);
  while (bench.step() && progress(bench.done())) {
  }
  return bench.result();
}

}  // namespace salvo
