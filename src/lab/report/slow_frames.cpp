#include "lab/report/slow_frames.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numeric>
#include <salvo/timing/statistics.hpp>

#include "lab/report/phases.hpp"
#include "support/text_table.hpp"

namespace salvo {
namespace {

/// What a run's frames are usually like.
struct UsualFrame {
  UsualFrame(const RunLog& run, const Progress& progress) {
    for (std::size_t i = 0; i < run.fields.size(); ++i) {
      progress(static_cast<double>(i) / static_cast<double>(run.fields.size()));
      row.*run.fields[i] = median(run.column(run.fields[i]));
    }
    if (!run.is_the_games() || !run.own_phases.empty()) phases = phases_of(run);
    for (const OwnColumn& counter : run.own_counters) {
      progress(1);
      // One that only rises, as a score does, is far above its median in any late frame.
      if (!std::is_sorted(counter.values.begin(), counter.values.end()))
        counters.emplace_back(&counter, median(counter.values));
    }
  }

  FrameRow row;
  std::vector<TimedPhase> phases;  ///< None for the game's own, whose nesting is known.
  std::vector<std::pair<const OwnColumn*, double>> counters;  ///< With their medians.
};

class Diagnosis {
 public:
  Diagnosis(const RunLog& run, std::size_t index, const UsualFrame& usual)
      : run_(run),
        index_(index),
        usual_(usual),
        row_(run.rows[index]),
        before_(run.rows[index == 0 ? 0 : index - 1]),
        typical_(usual.row) {}

  [[nodiscard]] SlowFrame explain() const {
    if (excess(&FrameRow::frame_ms) <= 0.1 * typical_.frame_ms)
      return {row_, "none", "within 10% of the median frame"};
    SlowFrame slow = usual_.phases.empty() ? explain_the_games() : explain_any();
    slow.evidence += unusual_counter();
    return slow;
  }

 private:
  [[nodiscard]] double excess(FrameField field) const { return row_.*field - typical_.*field; }
  [[nodiscard]] static std::string took(std::string_view what, double ms, double usual_ms) {
    return fmt::format("{} took {} ms, usually {}", what, format_ms(ms), format_ms(usual_ms));
  }
  [[nodiscard]] std::string took(std::string_view what, FrameField field) const {
    return took(what, row_.*field, typical_.*field);
  }
  [[nodiscard]] static std::string took(const TimedPhase& phase, std::size_t row) {
    return took(phase.heading, phase.ms[row], phase.median_ms);
  }
  [[nodiscard]] SlowFrame unexplained() const {
    return {row_, "unknown", "no recorded phase accounts for it"};
  }

  [[nodiscard]] SlowFrame explain_any() const {
    const double over_ms = excess(&FrameRow::frame_ms);
    const std::optional<Blame> blame = blame_phases(usual_.phases, index_, over_ms);
    if (!blame) return explain_by_row_before().value_or(unexplained());
    const TimedPhase& phase = *blame->phase;
    if (phase.field != nullptr && run_.is_the_games()) return explain_the_games();

    std::optional<SlowFrame> narrowed;
    if (phase.field == &FrameRow::pool_ms) narrowed = explain_pool(took(phase, index_));
    if (phase.field == &FrameRow::physics_ms) narrowed = explain_load(took(phase, index_));
    SlowFrame slow =
        narrowed.value_or(SlowFrame{row_, std::string(phase.name), took(phase, index_)});
    for (std::size_t i = 0; i < std::min<std::size_t>(blame->others.size(), 2); ++i)
      slow.evidence += "; " + took(*blame->others[i], index_);
    if (blame->others.empty() && phase.excess_ms(index_) < 0.5 * over_ms)
      slow.evidence += fmt::format("; that is under half of the {} ms extra", format_ms(over_ms));
    return slow;
  }

  /// Many games log the time since the last frame began, beside the phases of the new one.
  [[nodiscard]] std::optional<SlowFrame> explain_by_row_before() const {
    if (index_ == 0) return std::nullopt;
    const auto blame = blame_phases(usual_.phases, index_ - 1, excess(&FrameRow::frame_ms));
    if (!blame || blame->phase->excess_ms(index_ - 1) < 0.5 * excess(&FrameRow::frame_ms) ||
        blame->phase->ms[index_ - 1] <= before_.frame_ms)
      return std::nullopt;
    return SlowFrame{row_, std::string(blame->phase->name),
                     took(*blame->phase, index_ - 1) +
                         ", in the row before: frame_ms seems to be logged a frame late"};
  }

  /// The one furthest above its usual value, if any is over twice that.
  [[nodiscard]] std::string unusual_counter() const {
    std::string text;
    double furthest = 2;
    for (const auto& [counter, usual] : usual_.counters) {
      const double ratio = counter->values[index_] / (std::abs(usual) + 2);
      if (ratio <= furthest) continue;
      furthest = ratio;
      text = fmt::format("; {} was {:.9g}, usually {:.9g}", counter->heading,
                         counter->values[index_], usual);
    }
    return text;
  }

  [[nodiscard]] SlowFrame explain_the_games() const {
    const std::array phases{&FrameRow::sim_ms,     &FrameRow::render_ms, &FrameRow::ui_ms,
                            &FrameRow::present_ms, &FrameRow::input_ms,  &FrameRow::wait_ms,
                            &FrameRow::history_ms};
    const FrameField worst =
        *std::max_element(phases.begin(), phases.end(),
                          [&](FrameField a, FrameField b) { return excess(a) < excess(b); });
    if (excess(worst) < 0.25 * excess(&FrameRow::frame_ms)) return unexplained();
    if (worst == &FrameRow::sim_ms) return explain_simulation();
    if (worst == &FrameRow::history_ms) return {row_, "keeping history", took("history", worst)};
    if (worst == &FrameRow::render_ms) return {row_, "drawing", took("drawing", worst)};
    if (worst == &FrameRow::ui_ms) return {row_, "drawing the overlay", took("the overlay", worst)};
    if (worst == &FrameRow::present_ms) return {row_, "driver or vsync", took("presenting", worst)};
    if (worst == &FrameRow::input_ms) return {row_, "input or a restart", took("input", worst)};
    if (run_.clock_step_ms > 0)
      return {row_, "browser or GPU", took("waiting for the browser's next frame", worst)};
    return {row_, "late wake-up", took("the limiter's sleep", worst)};
  }

  [[nodiscard]] SlowFrame explain_simulation() const {
    const double over_ms = excess(&FrameRow::sim_ms);
    if (excess(&FrameRow::pool_ms) > 0.3 * over_ms)
      return explain_pool(took("the pool", &FrameRow::pool_ms));
    const double ticks = std::max(row_.ticks, 1.0);
    if (ticks > std::max(typical_.ticks, 1.0) && row_.sim_ms / ticks < 1.5 * typical_.sim_ms) {
      return {row_, "catching up",
              fmt::format("{:.0f} ticks in one frame; {}", ticks, took("they", &FrameRow::sim_ms))};
    }
    if (excess(&FrameRow::physics_ms) < 0.5 * over_ms) {
      return {row_, row_.in_bulk > 0 ? "bulk flight" : "emitting or coasting",
              fmt::format("{:.0f} live; {}", row_.live, took("ticking", &FrameRow::sim_ms))};
    }
    const std::string time = took("physics", &FrameRow::physics_ms);
    return explain_load(time).value_or(
        SlowFrame{row_, "physics",
                  time + "; its load was as usual, so the process may have been interrupted"});
  }

  [[nodiscard]] SlowFrame explain_pool(const std::string& time) const {
    const bool sized = run_.has(&FrameRow::active) && run_.has(&FrameRow::reserved);
    const double change = sized ? row_.active + row_.reserved - before_.active - before_.reserved
                                : row_.created - row_.destroyed;
    if (change > 0 || row_.created > row_.destroyed) {
      return {row_, "pool growth",
              fmt::format("{:.0f} bodies created; {}", std::max(change, row_.created), time)};
    }
    if (change < 0)
      return {row_, "pool shrinking", fmt::format("{:.0f} bodies destroyed; {}", -change, time)};
    if (!run_.has(&FrameRow::acquired)) return {row_, "pool", time};
    return {
        row_, "pool traffic",
        fmt::format("{:.0f} acquired, {:.0f} released; {}", row_.acquired, row_.released, time)};
  }

  /// Of the loads on physics that are well above their usual, the one that is furthest above.
  [[nodiscard]] std::optional<SlowFrame> explain_load(const std::string& time) const {
    const double contacts = std::max(row_.hits / std::max(row_.ticks, 1.0) / (typical_.hits + 2),
                                     row_.contacts / (typical_.contacts + 10));
    const double active = row_.active / (typical_.active + 10);
    // A parked body costs roughly a hundredth of a flying one.
    const double spares = row_.reserved / (typical_.reserved + 100 * typical_.active + 1000);
    const double most = std::max({contacts, active, spares});
    if (most <= 1.5) return std::nullopt;
    if (most == contacts) {
      return SlowFrame{
          row_, "contact burst",
          counts({{"hits", &FrameRow::hits}, {"contacts", &FrameRow::contacts}}) + time};
    }
    return SlowFrame{
        row_, most == active ? "more active bodies" : "too many spare bodies",
        counts({{"active", &FrameRow::active}, {"reserved", &FrameRow::reserved}}) + time};
  }

  /// Such as "9 hits and 30 contacts, usually 1 and 4; ", of those that the log has.
  [[nodiscard]] std::string counts(
      std::initializer_list<std::pair<const char*, FrameField>> named) const {
    std::string now;
    std::string usual;
    for (const auto& [name, field] : named) {
      if (!run_.has(field)) continue;
      const char* joint = now.empty() ? "" : " and ";
      now += fmt::format("{}{:.0f} {}", joint, row_.*field, name);
      usual += fmt::format("{}{:.0f}", joint, typical_.*field);
    }
    return fmt::format("{}, usually {}; ", now, usual);
  }

  const RunLog& run_;
  std::size_t index_;
  const UsualFrame& usual_;
  const FrameRow& row_;
  const FrameRow& before_;
  const FrameRow& typical_;
};

}  // namespace

std::vector<SlowFrame> slowest_frames(const RunLog& run, std::size_t count,
                                      const Progress& progress) {
  std::vector<std::size_t> order(run.rows.size());
  std::iota(order.begin(), order.end(), 0);
  count = std::min(count, order.size());
  std::partial_sort(order.begin(), order.begin() + static_cast<std::ptrdiff_t>(count), order.end(),
                    [&](std::size_t a, std::size_t b) {
                      return std::pair(-run.rows[a].frame_ms, a) <
                             std::pair(-run.rows[b].frame_ms, b);
                    });
  order.resize(count);

  const UsualFrame usual(run, progress);
  std::vector<SlowFrame> slowest;
  slowest.reserve(count);
  for (const std::size_t i : order) slowest.push_back(Diagnosis(run, i, usual).explain());
  return slowest;
}

}  // namespace salvo
