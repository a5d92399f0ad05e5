#include "lab/report/pool_advice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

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
  if (run.has(&FrameRow::demand)) return BodiesInUse{run.column(&FrameRow::demand), ""};
  if (run.has(&FrameRow::active)) {
    return BodiesInUse{run.column(&FrameRow::active),
                       run.has(&FrameRow::peak_active) ? "" : " at the end of a frame"};
  }
  if (run.has(&FrameRow::peak_active)) return BodiesInUse{run.column(&FrameRow::peak_active), ""};
  if (run.has(&FrameRow::live)) {
    BodiesInUse bodies{{}, ", if each live shot has one"};
    for (const FrameRow& row : run.rows) bodies.counts.push_back(row.shots());
    return bodies;
  }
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

/// Raises each frame's count to the most that can have been in use within it. `peak_active` counts
/// from when the pool was made, which may be long before the log began.
void count_within_frames(const RunLog& run, std::vector<double>& bodies) {
  const bool can_bound = run.has(&FrameRow::active) && run.has(&FrameRow::released);
  for (std::size_t i = 0; i < run.rows.size(); ++i) {
    const FrameRow& row = run.rows[i];
    const bool is_new = i == 0 ? !can_bound : row.peak_active > run.rows[i - 1].peak_active;
    const double most = can_bound ? row.active + row.released - row.recycled : 0;
    bodies[i] = std::max(bodies[i], is_new ? row.peak_active : std::min(row.peak_active, most));
  }
}

/// Shots are also lost to limits that no pool size lifts.
bool pool_had_room(const RunLog& run, const FrameRow& row) {
  return run.has(&FrameRow::peak_active) && run.has(&FrameRow::reserved) &&
         row.peak_active < row.active + row.reserved;
}

double refused_in(const RunLog& run, const FrameRow& row) {
  return pool_had_room(run, row) ? 0 : row.dropped + row.starved;
}

/// In ticks if the log counts them, so that a pause takes no time.
double game_time_of(const RunLog& run, const FrameRow& row) {
  return run.has(&FrameRow::ticks) ? row.ticks : row.frame_ms;
}

/// For a log with no `demand`, which knows no kinds or ages. Each refused shot counts for the mean
/// length of a loan, which by Little's law is the time that bodies were out over the number that
/// came back. False if that cannot be told, as when recycling has cut loans short.
bool add_refused_shots(const RunLog& run, std::vector<double>& bodies) {
  double time_out = 0;
  double returned = 0;
  for (const FrameRow& row : run.rows) {
    if (row.recycled > 0) return false;
    time_out += row.active * game_time_of(run, row);
    returned += row.released;
  }
  if (returned == 0 || !run.has(&FrameRow::active)) return false;

  double flying = 0;
  double oldest_age = 0;
  for (std::size_t oldest = 0, i = 0; i < run.rows.size(); ++i) {
    for (; oldest < i && oldest_age >= time_out / returned; ++oldest) {
      flying -= refused_in(run, run.rows[oldest]);
      oldest_age -= game_time_of(run, run.rows[oldest]);
    }
    flying += refused_in(run, run.rows[i]);
    oldest_age += game_time_of(run, run.rows[i]);
    bodies[i] += flying;
  }
  return true;
}

/// Tick by tick, as the benchmark has it. A frame that ran none is left out, unless all did.
std::vector<Demand> demand_history(const RunLog& run, std::span<const double> bodies) {
  constexpr double most_ticks_in_a_frame = 20;
  const bool counts_ticks =
      run.is_the_games() && std::ranges::max(run.column(&FrameRow::ticks)) > 0;
  std::vector<Demand> history;
  for (std::size_t i = 0; i < run.rows.size(); ++i) {
    const FrameRow& row = run.rows[i];
    const double ticks = counts_ticks ? std::min(row.ticks, most_ticks_in_a_frame) : 1;
    history.insert(history.end(), static_cast<std::size_t>(ticks),
                   {bodies[i], row.shots(), row.building_up > 0});
  }
  return history;
}

std::string what_was_lost(const RunLog& run, const PoolAdvice& advice) {
  const auto first = std::ranges::find_if(
      run.rows, [&](const FrameRow& row) { return refused_in(run, row) + row.recycled > 0; });
  std::string what = advice.dropped > 0 ? shots_were(advice.dropped) + " dropped" : "";
  if (advice.dropped > 0 && advice.recycled > 0) what += " and ";
  if (advice.recycled > 0) what += shots_were(advice.recycled) + " recycled";
  return fmt::format("Demand was cut off: {}, first in frame {:.0f}{}", what, first->frame,
                     advice.is_estimate
                         ? ". Each counts for as long as shots like it lasted. For an exact size, "
                           "record again with a pool that grows."
                         : ", so the true peak is higher than the log shows. Record again with a "
                           "pool that grows.");
}

void note_other_losses(const RunLog& run, PoolAdvice& advice) {
  double lost_otherwise = 0;
  for (const FrameRow& row : run.rows)
    lost_otherwise += row.dropped + row.starved - refused_in(run, row);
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

std::optional<PoolAdvice> advise_on_one_scene(const RunLog& run) {
  std::optional<BodiesInUse> bodies = bodies_in_use(run);
  if (!bodies) return std::nullopt;

  double dropped = 0;
  double recycled = 0;
  for (const FrameRow& row : run.rows) {
    dropped += refused_in(run, row);
    recycled += row.recycled;
  }
  bool counts_lost_shots = run.has(&FrameRow::demand);
  if (!counts_lost_shots) {
    count_within_frames(run, bodies->counts);
    counts_lost_shots = add_refused_shots(run, bodies->counts);
  }

  PoolAdvice advice{advise_size(demand_history(run, bodies->counts)), whole_count(dropped),
                    whole_count(recycled)};
  if (advice.cut_off()) {
    (counts_lost_shots ? advice.is_estimate : advice.is_too_low) = true;
    advice.warnings.push_back(what_was_lost(run, advice));
  } else {
    note_exhaustion(run, advice);
  }
  note_other_losses(run, advice);
  if (!advice.settled) advice.warnings.push_back(rising_demand_warning());
  advice.reason = advice.peak_demand == 0
                      ? "No body was ever in use."
                      : advice.peak_in_words() + bodies->how_known + advice.spare_in_words();
  return advice;
}

/// The last in which a body was wanted, or else the first.
std::span<const FrameRow> scene_to_advise_on(std::span<const FrameRow> rows) {
  std::size_t end = rows.size();
  bool wanted_a_body = false;
  for (std::size_t i = end - 1; i > 0; --i) {
    wanted_a_body = wanted_a_body || rows[i].demand > 0;
    if (rows[i].new_scene == 0) continue;
    if (wanted_a_body) return rows.subspan(i, end - i);
    end = i;
  }
  return rows.first(end);
}

}  // namespace

std::string PoolAdvice::headline() const {
  return "Recommended pool size: " + size_in_words();
}

std::optional<PoolAdvice> advise_on_pool(const RunLog& run) {
  const std::span<const FrameRow> rows = scene_to_advise_on(run.rows);
  if (rows.size() == run.rows.size() || !run.has(&FrameRow::demand))
    return advise_on_one_scene(run);

  const RunLog scene{run.name, run.tool, {rows.begin(), rows.end()}, run.fields};
  std::optional<PoolAdvice> advice = advise_on_one_scene(scene);
  if (advice && advice->peak_demand > 0) {
    advice->reason += fmt::format(
        " Each scene has its own pool. This is for the last that wanted a body, played from {:.1f} "
        "to {:.1f} s.",
        rows.front().time_s, rows.front().time_s + scene.duration_s());
  }
  return advice;
}

}  // namespace salvo
