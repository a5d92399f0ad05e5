#pragma once

#include <chrono>
#include <limits>

namespace salvo {

/// What a recording keeps of a pool. For a pool of your own, fill in those that you know.
struct PoolCounts {
  static constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

  // As they stand.
  double live = unknown;  ///< Shots, with or without a body.
  double active = unknown;
  double reserved = unknown;
  double peak_active = unknown;  ///< The most that have been active at once, even within a step.

  // Totals since the pool was made.
  double acquired = unknown;
  double released = unknown;
  double created = unknown;
  double destroyed = unknown;
  double dropped = unknown;   ///< Requests that were refused.
  double starved = unknown;   ///< Shots that ended for want of a body.
  double recycled = unknown;  ///< Loans that were ended to serve another.
  double busy_ms = unknown;

  /// These counts, with each total less that of `earlier`, if that is known.
  [[nodiscard]] PoolCounts since(const PoolCounts& earlier) const;
  /// False if a total is below that of `earlier`, as it is once the pool has been made anew.
  [[nodiscard]] bool follows(const PoolCounts& earlier) const;
};

/// Of a Projectiles, a BodyPool or an ObjectPool. As a template, it needs none of their headers.
template <class Pool>
[[nodiscard]] PoolCounts counts_of(const Pool& pool) {
  if constexpr (requires { pool.pool(); }) {
    using Reason = decltype(pool.endings().begin()->reason);
    PoolCounts counts = counts_of(pool.pool());
    counts.live = static_cast<double>(pool.live());
    counts.dropped = static_cast<double>(pool.counters().dropped);
    counts.starved = static_cast<double>(pool.counters().ended_by(Reason::starved));
    return counts;
  } else if constexpr (requires { pool.bodies(); }) {
    const auto& totals = pool.counters();
    PoolCounts counts = counts_of(pool.bodies());
    counts.peak_active = totals.peak_active;
    counts.acquired = static_cast<double>(totals.acquired);
    counts.released = static_cast<double>(totals.released);
    counts.created = static_cast<double>(totals.created);
    counts.destroyed = static_cast<double>(totals.destroyed);
    counts.dropped = static_cast<double>(totals.refused);
    counts.recycled = static_cast<double>(totals.recycled);
    counts.busy_ms = std::chrono::duration<double, std::milli>(totals.busy).count();
    return counts;
  } else {
    return {.active = static_cast<double>(pool.active_count()),
            .reserved = static_cast<double>(pool.reserved_count())};
  }
}

}  // namespace salvo
