#include "lab/bench/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "support/text.hpp"

namespace salvo {
namespace {

/// Such as "12% faster (1.76 against 2.00 ms)".
std::string comparison(const Spread& ours, const Spread& theirs) {
  const std::string figures = fmt::format("({:.3g} against {:.3g} ms)", ours.median, theirs.median);
  if (!differ_measurably(ours, theirs)) return "no measurable difference " + figures;
  return speed_difference(ours, theirs) + " " + figures;
}

std::string compare_ticks(std::string_view subject, const CaseResult& ours,
                          const CaseResult& theirs) {
  std::string sentence = fmt::format("{}: {}", subject, comparison(ours.p50_ms, theirs.p50_ms));
  // Input that is idle most of the time has an idle median, and hides its differences in the mean.
  if (!differ_measurably(ours.p50_ms, theirs.p50_ms) &&
      differ_measurably(ours.mean_ms, theirs.mean_ms)) {
    sentence += " in the median tick, but in the mean " + comparison(ours.mean_ms, theirs.mean_ms);
  }
  return sentence + ".";
}

bool is_measurably_less(const Spread& a, const Spread& b) {
  return a.median < b.median && differ_measurably(a, b);
}

/// Not if it only moves work to the sand and water.
bool beats(const CaseResult& a, const CaseResult& b) {
  return a.skipped.empty() && is_measurably_less(a.mean_ms, b.mean_ms) &&
         !is_measurably_less(b.whole_mean_ms, a.whole_mean_ms);
}

/// Among the cases whose contacts Box2D solves.
const CaseResult& best_with_bodies(const BenchResult& result) {
  const CaseResult& plain = case_for(result, Strategy::none, Flight::held);
  const CaseResult& park = case_for(result, Strategy::park, Flight::held);
  const CaseResult* fastest = nullptr;
  for (const CaseResult& one : result.strategies) {
    if (one.settings.flight != Flight::bulk && beats(one, plain) &&
        (fastest == nullptr || one.mean_ms.median < fastest->mean_ms.median))
      fastest = &one;
  }
  if (fastest == nullptr) return beats(plain, park) ? plain : park;

  // Parking is the default, so where it gains it gives way only to something measurably better.
  for (const CaseResult* usual : {&park, &case_for(result, Strategy::park, Flight::coast)}) {
    if (beats(*usual, plain) && !beats(*fastest, *usual)) return *usual;
  }
  return *fastest;
}

/// Then finding no gain does not show that there is none.
bool noise_may_hide_a_gain(const BenchResult& result) {
  constexpr double most_noise = 0.25;
  return advised_case(result) == nullptr &&
         case_for(result, Strategy::none, Flight::held).mean_ms.noise > most_noise;
}

std::string noise_advice(const BenchResult& result) {
  return fmt::format(
      "Repeats of one case differed by about {:.0f}%, which could hide a gain. {}",
      100 * case_for(result, Strategy::none, Flight::held).mean_ms.noise,
      result.clock_step_ms > 0
          ? "This browser's clock is coarse, so fire more shots at once, as with the "
            "swarm, and ask again."
          : "Close other programs, or fire more shots at once, and ask again.");
}

std::string pooling_advice(const CaseResult& best, const CaseResult& plain) {
  if (&best == &plain)
    return "For speed, do not pool this workload: creating and destroying bodies is fastest.";
  if (!beats(best, plain))
    return "Pooling does not speed this workload up. Pool it for a fixed budget of bodies, not for "
           "speed.";
  return fmt::format("For speed, use strategy {} with flight {}.", name_of(best.settings.strategy),
                     name_of(best.settings.flight));
}

std::string advice(const BenchResult& result) {
  const CaseResult& best = best_with_bodies(result);
  const CaseResult& bulk = case_for(result, Strategy::park, Flight::bulk);
  std::string text = noise_may_hide_a_gain(result)
                         ? noise_advice(result)
                         : pooling_advice(best, case_for(result, Strategy::none, Flight::held));
  if (!beats(bulk, best)) return text;
  return fmt::format("{} If Box2D need not solve the shots' contacts, flight bulk is {}.", text,
                     comparison(bulk.mean_ms, best.mean_ms));
}

bool must_use_bulk(const BenchResult& result) {
  return !result.strategies.empty() &&
         !case_for(result, Strategy::none, Flight::held).skipped.empty();
}

bool ran_out_of_time(const BenchResult& result) {
  return !result.strategies.empty() && result.ran.end < result.busiest.end;
}

/// With what to try.
std::optional<std::string> why_no_verdict(const BenchResult& result) {
  if (must_use_bulk(result)) {
    return fmt::format(
        "The fills are too large to have bodies, so use flight bulk. Its median tick took {:.3g} "
        "ms.",
        case_for(result, Strategy::park, Flight::bulk).p50_ms.median);
  }
  if (result.most_shots < fewest_shots_to_judge) {
    if (ran_out_of_time(result) || result.demand_ticks < result.input_ticks)
      return "Time ran out before enough had been fired. Fire sooner after a restart, or give "
             "salvo bench more --seconds.";
    const auto most = static_cast<std::uint64_t>(result.most_shots);
    return (most == 0 ? "No shot needed a body, so there is nothing to compare."
                      : fmt::format("With at most {} at once, the pool has too little to do.",
                                    most == 1 ? "one shot" : fmt::format("{} shots", most))) +
           " Hold fire for five seconds with a rapid weapon, such as the machine gun, and ask "
           "again.";
  }
  if (result.repeats < 2)
    return "One repeat has no spread, so no difference can be called measurable. Run at least two.";
  return std::nullopt;
}

std::string seconds_of(TickSpan span) {
  return fmt::format("{:.1f} to {:.1f} s", in_seconds(span.begin), in_seconds(span.end));
}

std::string extent_of(const BenchResult& result) {
  const std::string seen = seconds_of({0, result.demand_ticks});
  if (result.most_shots == 0) return fmt::format("It looked at the play from {}.", seen);

  const auto most = static_cast<std::uint64_t>(result.most_shots);
  const std::string timed =
      fmt::format("{}, with up to {} at once", seconds_of(result.timed), counted(most, "shot"));
  if (result.has_set_warmup) return fmt::format("This times what follows the warm-up: {}.", timed);
  if (ran_out_of_time(result)) {
    return fmt::format(
        "This times {}. The busiest stretch is {}, and there was no time to reach {}.", timed,
        seconds_of(result.busiest), result.ran.end > result.busiest.begin ? "its end" : "it");
  }
  return fmt::format("This is about the busiest stretch of {}: {}.",
                     result.demand_ticks < result.input_ticks
                         ? fmt::format("the {} that there was time for", seen)
                         : "the play",
                     timed);
}

std::vector<std::string> conclusions(const BenchResult& result) {
  if (const auto reason = why_no_verdict(result)) return {*reason};

  const CaseResult& plain = case_for(result, Strategy::none, Flight::held);
  const CaseResult& park = case_for(result, Strategy::park, Flight::held);
  const CaseResult& bulk = case_for(result, Strategy::park, Flight::bulk);
  std::vector<std::string> lines{
      compare_ticks("Parking against creating and destroying", park, plain)};
  for (const Strategy strategy : {Strategy::filter, Strategy::stacked}) {
    const CaseResult& other = case_for(result, strategy, Flight::held);
    if (other.skipped.empty())
      lines.push_back(compare_ticks(fmt::format("Strategy {} against parking", name_of(strategy)),
                                    other, park));
  }
  lines.push_back(compare_ticks("Coasting against held flight",
                                case_for(result, Strategy::park, Flight::coast), park));
  lines.push_back(compare_ticks("Bulk against held flight", bulk, park));
  lines.push_back(advice(result));
  return lines;
}

std::string short_answer(const BenchResult& result) {
  if (must_use_bulk(result)) return "No: use bulk flight.";
  if (!can_compare(result)) return "Too little to tell.";
  if (noise_may_hide_a_gain(result)) return "Too noisy to tell.";
  const CaseResult& plain = case_for(result, Strategy::none, Flight::held);
  const CaseResult* advised = advised_case(result);
  if (advised == nullptr) return "Not for speed.";
  if (advised->settings.flight == Flight::held) return "Yes: a pool is faster here.";
  const bool pool_gains = advised->settings.strategy != Strategy::none &&
                          beats(case_for(result, Strategy::park, Flight::held), plain);
  return pool_gains ? "Yes, and let shots coast." : "The gain is in coasting, not in the pool.";
}

std::string peak_sentence(const BenchResult& result) {
  std::string sentence = result.advice.peak_in_words();
  if (!result.flight_changed) {
    const Flight other = result.swept_flight == Flight::held ? Flight::coast : Flight::held;
    sentence += fmt::format(" with flight {}", name_of(result.swept_flight));
    if (result.peak_ticks.at(static_cast<std::size_t>(other)) == result.demand_ticks)
      sentence += fmt::format(" ({} with {})", with_commas(result.peak(other)), name_of(other));
  }
  return fmt::format("{} over {:.1f} s of play{}", sentence, in_seconds(result.demand_ticks),
                     result.advice.size > max_pool_size ? ". No pool can be larger than this."
                                                        : result.advice.spare_in_words());
}

std::string size_reason(const BenchResult& result) {
  std::string reason = peak_sentence(result);
  if (result.estimate_was_low) {
    reason +=
        " It is from playing again with no limit, where the shots lasted longer than the overlay "
        "and the card could tell.";
  }
  // A small pool that was stopped before the peak would seem to be enough.
  if (!result.cases_cover_demand()) return reason;
  const CaseResult* chosen = nullptr;
  for (const CaseResult& one : result.sizes) {
    if (one.settings.pool_size == result.recommended_size()) chosen = &one;
    if (one.lost > 0) {
      reason += fmt::format(" A pool of {} lost {} in all.", with_commas(one.settings.pool_size),
                            counted(one.lost, "shot"));
    }
  }
  const CaseResult& largest = result.sizes.back();
  if (chosen == nullptr || chosen == &largest) return reason;
  const std::uint32_t spares = largest.settings.pool_size - result.recommended_size();
  const bool costs = result.repeats > 1 && largest.p50_ms.median > chosen->p50_ms.median &&
                     differ_measurably(largest.p50_ms, chosen->p50_ms);
  return reason +
         fmt::format(
             " Another {} spare bodies cost {} and {:.1f} MB.", with_commas(spares),
             costs ? fmt::format("{:.3g} ms a tick", largest.p50_ms.median - chosen->p50_ms.median)
                   : "no measurable time",
             (static_cast<double>(largest.memory_bytes) -
              static_cast<double>(chosen->memory_bytes)) /
                 1e6);
}

}  // namespace

bool differ_measurably(const Spread& a, const Spread& b) {
  const bool overlap = a.low <= b.high && b.low <= a.high;
  const double gap = std::abs(a.median - b.median);
  return !overlap && gap > smallest_real_difference * std::max(a.median, b.median) &&
         gap > std::max(a.noise, b.noise) * std::min(a.median, b.median);
}

std::string speed_difference(const Spread& ours, const Spread& theirs) {
  const char* direction = ours.median < theirs.median ? "faster" : "slower";
  const double ratio =
      std::max(ours.median, theirs.median) / std::max(std::min(ours.median, theirs.median), 1e-6);
  if (ratio >= 2) return fmt::format("{:.{}f} times {}", ratio, ratio < 10 ? 1 : 0, direction);
  return fmt::format("{:.0f}% {}", 100 * std::abs(ours.median / theirs.median - 1), direction);
}

const CaseResult& case_for(const BenchResult& result, Strategy strategy, Flight flight) {
  return *std::find_if(result.strategies.begin(), result.strategies.end(),
                       [&](const CaseResult& one) {
                         return one.settings.strategy == strategy && one.settings.flight == flight;
                       });
}

bool can_compare(const BenchResult& result) {
  return !why_no_verdict(result);
}

const CaseResult* advised_case(const BenchResult& result) {
  const CaseResult& best = best_with_bodies(result);
  return beats(best, case_for(result, Strategy::none, Flight::held)) ? &best : nullptr;
}

void add_verdict(BenchResult& result) {
  result.answer = short_answer(result);
  result.verdict = conclusions(result);
  result.extent = extent_of(result);
  result.size_reason = size_reason(result);
}

}  // namespace salvo
