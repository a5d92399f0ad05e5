#include "lab/report/plain_answer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

#include "lab/report/time_words.hpp"
#include "support/coarse_clock.hpp"
#include "support/text.hpp"

namespace salvo {
namespace {

constexpr double frame_at_60_hz_ms = 1000.0 / 60;
constexpr double slow_median_ms = 25;

bool is_too_short(const Analysis& run) {
  return run.frames.frames < 10 || (run.frames.frames < 100 && run.log.duration_s() < 2);
}

std::size_t rows_over(const Analysis& run, double limit_ms) {
  return static_cast<std::size_t>(
      run.sorted_ms.end() - std::upper_bound(run.sorted_ms.begin(), run.sorted_ms.end(), limit_ms));
}

std::string about_the_slowest(const Analysis& run) {
  const SlowFrame& slowest = run.slowest.front();
  const bool explained = run.has_phases && slowest.cause != "unknown" && slowest.cause != "none";
  return fmt::format("The slowest took {} ms{}.", format_ms(slowest.row.frame_ms),
                     explained ? fmt::format(" (likely cause: {})", slowest.cause) : "");
}

PlainAnswer judge_ticks(const Analysis& run) {
  using enum PlainAnswer::Mood;
  const std::size_t late = rows_over(run, frame_at_60_hz_ms);
  const std::string detail = fmt::format(
      "This ran with no window, so each frame is one tick of the simulation. {} of {} took longer "
      "than the 16.7 ms that real time allows. {}",
      late == 0 ? "None" : with_commas(late), with_commas(run.frames.frames),
      about_the_slowest(run));
  if (late == 0) return {good, "The simulation was always fast enough for real time.", detail};
  if (run.frames.frame_ms.p50 > frame_at_60_hz_ms)
    return {bad, "The simulation was too slow for real time.", detail};
  return {mixed, "The simulation was sometimes too slow for real time.", detail};
}

PlainAnswer judge_frames(const Analysis& run) {
  using enum PlainAnswer::Mood;
  const double usual_ms = run.frames.frame_ms.p50;
  // Nobody sees a frame of 3 ms among frames of 1 ms.
  const std::size_t stutters = rows_over(run, usual_ms + std::max(usual_ms / 2, 8.0));
  const bool often = stutters > std::max<std::size_t>(run.frames.frames / 100, 1);
  const char* noun = run.log.row_noun();
  std::string detail = fmt::format("It drew about {:.{}f} frames a second. ", run.frames.fps_mean,
                                   run.frames.fps_mean < 2 ? 2 : 0);
  detail += stutters == 0 ? fmt::format("No {} took noticeably longer than the rest.", noun)
                          : fmt::format("{} of {} took noticeably longer than the rest. {}",
                                        with_commas(stutters), counted(run.frames.frames, noun),
                                        about_the_slowest(run));
  if (run.log.sampled()) detail += " The log holds only samples, and misses stutters between them.";

  if (usual_ms > slow_median_ms) {
    return often ? PlainAnswer{bad, "It ran slowly, and stuttered often.", detail}
                 : PlainAnswer{mixed, "It ran steadily, but slowly.", detail};
  }
  if (often) return {bad, "It stuttered often.", detail};
  if (stutters == 0) return {good, "It ran smoothly from start to finish.", detail};
  return {good,
          stutters == 1 ? "It ran smoothly, apart from one stutter."
                        : "It ran smoothly, apart from rare stutters.",
          detail};
}

std::string about_the_pool(const PoolAdvice& pool) {
  if (pool.cut_off()) {
    return fmt::format(
        " The pool ran out of bodies, and shots were lost or ended early. It needs {}.",
        pool.size_in_words());
  }
  if (pool.peak_demand == 0) return "";
  if (!pool.settled) return " The need for bodies was still rising at the end.";
  // Any other warning is a doubt that one sentence cannot carry.
  return pool.warnings.empty()
             ? fmt::format(" A pool of {} would be enough for this.", with_commas(pool.size))
             : "";
}

std::string about_the_clock(const Analysis& run) {
  const double rough_below_ms = steps_for_a_fair_time * run.log.clock_step_ms;
  if (!(rough_below_ms > 0)) return "";
  std::vector<std::string> rough;
  for (const KeyFigure& figure : key_figures(run)) {
    if (std::string_view(figure.label).find("ms") != std::string_view::npos &&
        figure.value < rough_below_ms)
      rough.push_back(fmt::format("\"{}\"", figure.plain_label));
  }
  return fmt::format(
      " The browser's clock moves in steps of {:.3g} ms, which is too coarse for any time under "
      "{:.3g} ms{}{}.",
      run.log.clock_step_ms, rough_below_ms, rough.empty() ? "" : ": here, ",
      fmt::join(rough, ", "));
}

}  // namespace

PlainAnswer plain_answer(const Analysis& run) {
  if (is_too_short(run)) {
    return {PlainAnswer::Mood::unknown, "This is too short to judge.",
            fmt::format("It has only {}. Record for a few seconds or more.",
                        counted(run.frames.frames, run.log.row_noun()))};
  }
  if (run.frames.frame_ms.p50 == 0) {
    return {PlainAnswer::Mood::unknown, "These frames have no times to judge.",
            "Most of them are logged as taking 0 ms. Log frame_ms with more decimals."};
  }
  PlainAnswer answer = run.log.rows_are_ticks() ? judge_ticks(run) : judge_frames(run);
  if (run.pool) answer.detail += about_the_pool(*run.pool);
  answer.detail += about_the_clock(run);
  return answer;
}

}  // namespace salvo
