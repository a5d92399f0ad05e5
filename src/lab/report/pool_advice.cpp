#include "lab/report/pool_advice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "lab/frames/pool_sizing.hpp"
#include "support/text.hpp"

namespace salvo {
namespace {

std::uint64_t whole_count(double count) {
  return static_cast<std::uint64_t>(std::ceil(std::min(count, 1e18)));
}

std::string shots_were(std::uint64_t count) {
  return with_commas(count) + (count == 1 ? " shot was" : " shots were");
}

struct BodiesInUse {
  std::vector<double> counts;  ///< For each frame.
  const char* how_known;
};

/// From the best column that the log has.
std::optional<BodiesInUse> bodies_in_use(const RunLog& run) {
  if (run.has(&FrameRow::active)) {
    return BodiesInUse{run.column(&FrameRow::active),
                       run.has(&FrameRow::peak_active) ? "" : " at the end of a frame"};
  }
  if (run.has(&FrameRow::peak_active)) return BodiesInUse{run.column(&FrameRow::peak_active), ""};
  if (run.has(&FrameRow::live))
    return BodiesInUse{run.column(&FrameRow::live), ", if each live shot has one"};
  if (!run.has(&FrameRow::acquired) || !run.has(&FrameRow::released)) return std::nullopt;
  BodiesInUse bodies{{}, ", by those acquired less those released"};
  double out = 0;
  double least = 0;  // Below zero if some were out before the log began.
  for (const FrameRow& row : run.rows) {
    out += row.acquired - row.released;
    least = std::min(least, out);
    bodies.counts.push_back(out);
  }
  for (double& count : bodies.counts) count -= least;
  return bodies;
}

/// The most bodies that can have been in use within a frame. `peak_active` counts from when the
/// pool was made, which may be long before the log began.
double peak_within_frames(const RunLog& run) {
  const bool can_bound = run.has(&FrameRow::active) && run.has(&FrameRow::released);
  double peak = 0;
  for (const FrameRow& row : run.rows) {
    const bool is_new = row.peak_active != run.rows.front().peak_active;
    peak =
        std::max(peak, is_new || !can_bound ? row.peak_active
                                            : std::min(row.peak_active, row.active + row.released));
  }
  return peak;
}

/// Shots are also lost to limits that no pool size lifts.
bool pool_had_room(const RunLog& run, const FrameRow& row) {
  return run.has(&FrameRow::peak_active) && run.has(&FrameRow::reserved) &&
         row.peak_active < row.active + row.reserved;
}

void note_unserved_demand(const RunLog& run, PoolAdvice& advice) {
  double dropped = 0;
  double recycled = 0;
  double lost_otherwise = 0;
  const FrameRow* first = nullptr;
  for (const FrameRow& row : run.rows) {
    (pool_had_room(run, row) ? lost_otherwise : dropped) += row.dropped + row.starved;
    recycled += row.recycled;
    if (first == nullptr && dropped + recycled > 0) first = &row;
  }
  advice.dropped = whole_count(dropped);
  advice.recycled = whole_count(recycled);
  if (first != nullptr) {
    std::string what = dropped > 0 ? shots_were(advice.dropped) + " dropped" : "";
    if (dropped > 0 && recycled > 0) what += " and ";
    if (recycled > 0) what += shots_were(advice.recycled) + " recycled";
    advice.warnings.push_back(fmt::format(
        "Demand was cut off: {}, first in frame {:.0f}, so the true peak is higher than the log "
        "shows. Record again with a pool that grows.",
        what, first->frame));
  }
  if (lost_otherwise > 0) {
    advice.warnings.push_back(
        fmt::format("{} dropped while the pool had bodies to spare, so a larger pool would not "
                    "have saved them.",
                    shots_were(whole_count(lost_otherwise))));
  }
}

/// For a log that does not say what happened to the requests that found the pool empty.
void note_exhaustion(const RunLog& run, PoolAdvice& advice) {
  if (!run.has(&FrameRow::active) || !run.has(&FrameRow::reserved) || run.has(&FrameRow::dropped))
    return;
  const auto peak = static_cast<double>(advice.peak_demand);
  const auto frames = std::count_if(run.rows.begin(), run.rows.end(), [&](const FrameRow& row) {
    return row.reserved == 0 && row.active == peak;
  });
  if (frames < 2 || peak == 0) return;
  advice.warnings.push_back(fmt::format(
      "The pool was full in {} frames, and the log has no column named dropped. If it refused "
      "shots then, the true peak is higher.",
      with_commas(static_cast<std::uint64_t>(frames))));
}

}  // namespace

std::string PoolAdvice::headline() const {
  return fmt::format("Recommended pool size: {}{}", with_commas(size),
                     is_lower_bound() ? " or more" : "");
}

std::optional<PoolAdvice> advise_on_pool(const RunLog& run) {
  const std::optional<BodiesInUse> bodies = bodies_in_use(run);
  if (!bodies) return std::nullopt;
  const double peak = std::max(std::ranges::max(bodies->counts), peak_within_frames(run));

  PoolAdvice advice{.size = size_with_spare(whole_count(peak)),
                    .peak_demand = whole_count(peak),
                    .settled = !demand_is_rising(bodies->counts, run.column(&FrameRow::live))};
  note_unserved_demand(run, advice);
  if (!advice.cut_off()) note_exhaustion(run, advice);
  if (!advice.settled) advice.warnings.push_back(rising_demand_warning(run.duration_s()));
  advice.reason =
      peak == 0 ? "No body was ever in use."
                : fmt::format(
                      "Peak demand was {} {}{}{}.", with_commas(advice.peak_demand),
                      advice.peak_demand == 1 ? "body" : "bodies", bodies->how_known,
                      advice.is_lower_bound() ? "" : ", and this leaves a tenth or more to spare");
  return advice;
}

}  // namespace salvo
