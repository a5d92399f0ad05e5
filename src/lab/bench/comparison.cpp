#include "lab/bench/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <salvo/timing/statistics.hpp>

#include "lab/bench/bench_output.hpp"
#include "lab/bench/noise.hpp"
#include "lab/bench/verdict.hpp"
#include "support/coarse_clock.hpp"
#include "support/text.hpp"

namespace salvo {
namespace {

/// More than the fewest repeats are run only within this time, since a player is waiting.
constexpr double comparison_budget_s = 2;

std::uint64_t shots_lost_to_pool(const Simulation& simulation) {
  const ShotCounters& shots = simulation.shots().counters();
  return shots.dropped + shots.ended_by(EndReason::starved) + shots.ended_by(EndReason::recycled);
}

std::string shots_in_words(double count) {
  if (count == 0) return "no shots";
  return counted(static_cast<std::uint64_t>(count), "shot");
}

}  // namespace

Replay with_other_pool(const Replay& played, std::size_t commands_given, TickSpan span,
                       const std::vector<Command>& changes) {
  Replay line{played.scene, played.settings, span.end};
  const std::span commands(played.commands);
  line.commands.assign(commands.begin(), commands.first(commands_given).end());
  for (const Command& change : changes) line.commands.push_back({span.begin, change});
  for (const StampedCommand& given : commands.subspan(commands_given)) {
    const bool is_replaced = std::ranges::any_of(
        changes, [&](const Command& change) { return change.index() == given.command.index(); });
    if (given.tick < span.end && !is_replaced) line.commands.push_back(given);
  }
  return line;
}

std::string ComparisonResult::on_shots() const {
  const double before = passes[0].lost.back();
  const double after = passes[1].lost.back();
  const auto most_active = [](const PassResult& pass) { return std::ranges::max(pass.active); };
  if (before + after + most_active(passes[0]) + most_active(passes[1]) == 0)
    return "No shot held a body in this stretch.";
  if (before + after == 0) return "Neither pool lost a shot.";
  if (before == after) return fmt::format("Both pools lost {}.", shots_in_words(after));
  return fmt::format("The new pool lost {}, where the old lost {}.", shots_in_words(after),
                     before == 0 ? "none" : with_commas(static_cast<std::uint64_t>(before)));
}

std::string ComparisonResult::on_time() const {
  const Spread& before = passes[0].mean_ms;
  const Spread& after = passes[1].mean_ms;
  const auto timed_ticks = static_cast<double>(span.end - span.begin - changing_ticks);
  if (std::max(before.median, after.median) * timed_ticks < steps_for_a_fair_time * clock_step_ms)
    return "The stretch is too short for this browser's clock to time.";
  if (!differ_measurably(after, before)) return "Their ticks took the same time, within the noise.";
  const double more_lost = passes[1].lost.back() - passes[0].lost.back();
  const char* caveat = "";
  if (more_lost > 0 && after.median < before.median) caveat = ", but with fewer shots to move";
  if (more_lost < 0 && after.median > before.median) caveat = ", but with more shots to move";
  return fmt::format("With the new pool a tick was {}{}.", speed_difference(after, before), caveat);
}

std::string ComparisonResult::method() const {
  std::string text = fmt::format(
      "Both passes were run {} more times, in turns, from one snapshot and with nothing drawn.",
      repeats);
  if (changing_ticks > 0) {
    text +=
        fmt::format(" The first {} left out of the times, since the pool was still changing.",
                    changing_ticks == 1 ? "tick is" : with_commas(changing_ticks) + " ticks are");
  }
  return text + (passes[0].state_hash == passes[1].state_hash
                     ? " They ended in the very same world."
                     : " They ended in different worlds.");
}

Comparison::Comparison(const TwoPasses& input, double clock_step_ms)
    : start_{std::make_shared<SharedWorld>(input.world), input.start},
      lines_(input.lines),
      result_{.span = input.span, .passes = {}, .clock_step_ms = clock_step_ms},
      planned_repeats_(fewest_repeats) {}

bool Comparison::step() {
  if (result_.repeats == planned_repeats_) return false;
  if (trials_.empty()) {
    for (const auto& line : lines_) trials_.emplace_back(line, SettingsOverrides{}, start_);
    lost_at_start_ = shots_lost_to_pool(trials_.back().world().simulation());
  }
  // In the order 0, 1, 1, 0, so that neither always follows the other.
  const std::size_t pass = (++turns_ / 2) % 2;
  const std::uint64_t ticks = result_.span.end - result_.span.begin;
  const auto ticks_left = [&](const Trial& trial) { return ticks - trial.history().load.size(); };
  Trial& trial = trials_[pass];
  for (std::uint64_t i = std::min(ticks_per_turn, ticks_left(trial)); i > 0; --i) {
    trial.tick();
    if (result_.repeats == 0) note_tick(pass, trial.world().simulation());
  }
  if (ticks_left(trials_[0]) == 0 && ticks_left(trials_[1]) == 0) finish_repeat();
  return result_.repeats < planned_repeats_;
}

void Comparison::note_tick(std::size_t pass, const Simulation& simulation) {
  PassResult& result = result_.passes.at(pass);
  if (result.lost.empty()) result.settings = simulation.settings();
  Settings pool = simulation.settings();
  pool.rate_scale = result.settings.rate_scale;
  result.changes_later = result.changes_later || pool != result.settings;
  result.active.push_back(simulation.pool().bodies().active_count());
  result.lost.push_back(static_cast<double>(shots_lost_to_pool(simulation) - lost_at_start_));
  if (simulation.ticks() == result_.span.end) result.state_hash = simulation.state_hash();

  // The tick that finishes a change is its last.
  const std::uint64_t ticks = result.lost.size();
  if (pass == 1 && ticks == 1) result_.changing_ticks = 1;
  if (pass == 1 && ticks == result_.changing_ticks && simulation.pool().is_changing())
    ++result_.changing_ticks;
}

void Comparison::finish_repeat() {
  for (std::size_t pass = 0; pass < trials_.size(); ++pass)
    tick_ms_.at(pass).push_back(trials_[pass].history().tick_ms);
  trials_.clear();
  if (++result_.repeats == 1) {
    const double affordable = 1000 * comparison_budget_s / std::max(stopwatch_.elapsed_ms(), 1.0);
    planned_repeats_ =
        static_cast<int>(std::clamp<double>(affordable, fewest_repeats, most_repeats));
  }
  if (result_.repeats == planned_repeats_) sum_up();
}

void Comparison::sum_up() {
  const std::uint64_t ticks = result_.span.end - result_.span.begin;
  if (result_.changing_ticks >= ticks) result_.changing_ticks = 0;  // There is nothing else.
  const auto skipped = static_cast<std::ptrdiff_t>(result_.changing_ticks);
  for (std::size_t pass = 0; pass < tick_ms_.size(); ++pass) {
    PassResult& result = result_.passes.at(pass);
    std::vector<std::vector<double>>& repeats = tick_ms_.at(pass);
    result.tick_ms = usual_times(repeats, result_.clock_step_ms);
    for (std::vector<double>& repeat : repeats)
      repeat.erase(repeat.begin(), repeat.begin() + skipped);
    result.mean_ms = mean_without_stalls(repeats, result_.clock_step_ms);
    std::vector<double> timed(result.tick_ms.begin() + skipped, result.tick_ms.end());
    result.p99_ms = frame_statistics(timed).frame_ms.p99;
  }
}

double Comparison::done() const {
  double ticks = 0;
  for (const Trial& trial : trials_) ticks += static_cast<double>(trial.history().load.size());
  const auto whole = static_cast<double>(2 * (result_.span.end - result_.span.begin));
  return (result_.repeats + ticks / whole) / planned_repeats_;
}

}  // namespace salvo
