#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <salvo/flight/projectiles.hpp>
#include <vector>

#include "flight/coasting/shot_rows.hpp"
#include "flight/shots/shot_context.hpp"

namespace salvo {

/// What stays the same for a kind's rows in the coming step.
inline CoastStep coast_step(KindId kind, const ShotContext& context) {
  const ShotClock& next = context.clock.next();
  return {context.free_flight(kind, next.step_s), context.kinds[kind].radius_m, context.def.bounds,
          next.time, context.obstacles.grid()};
}

/// The rows of one block, ready for a step: each with its own force, if those can differ.
class RowForces {
 public:
  RowForces(ShotRows& shots, std::size_t block, KindId kind, const ShotContext& context);
  RowForces(const RowForces&) = delete;
  RowForces& operator=(const RowForces&) = delete;

  [[nodiscard]] const CoastRows& rows() const { return rows_; }
  [[nodiscard]] bool differ() const { return rows_.force_x != nullptr; }
  /// Given the kind's flight, that of one row.
  [[nodiscard]] FreeFlight flight_of(std::size_t row, const FreeFlight& flight) const {
    return differ() ? flight.under({x_[row], y_[row]}) : flight;
  }

 private:
  CoastRows rows_;
  // Left unwritten unless they differ.
  std::array<float, CoastRows::max_count> x_;
  std::array<float, CoastRows::max_count> y_;
};

/// Steps rows as a pure pass over each block, which lists outcomes, and a serial commit of those
/// lists. Passes may run on any thread. Commits go in a fixed order, so threads change no result.
template <class Outcome>
class BlockSteps {
 public:
  using Outcomes = std::vector<Outcome>;

  /// So that a step need not allocate, unless rows have several outcomes each.
  void reserve(const Scheduler& scheduler) {
    lists_.resize(std::max(lists_.size(), scheduler ? blocks_per_wave : 1));
    for (List& list : lists_) list.outcomes.reserve(ShotRows::block_rows);
  }

  /// `pass(block, outcomes)` lists by rising `row_in_block`. `commit(row, outcome)` may erase the
  /// row on the first outcome listed for it. Commits go backwards, so that erasing a row moves only
  /// one that has been dealt with.
  template <class Pass, class Commit>
  void step(ShotRows& shots, const Scheduler& scheduler, const Pass& pass, const Commit& commit) {
    if (shots.size() == 0) return;
    reserve(scheduler);
    // Alone, a thread commits each block while it is still in the cache.
    for (std::size_t end = shots.block_count(); end > 0;) {
      const std::size_t wave = std::min(lists_.size(), end);
      for_each_part(scheduler, wave, [&](std::size_t part) {
        lists_[part].outcomes.clear();
        pass(end - 1 - part, lists_[part].outcomes);
      });
      for (std::size_t part = 0; part < wave; ++part) {
        const Outcomes& outcomes = lists_[part].outcomes;
        const std::size_t first_row = (end - 1 - part) * ShotRows::block_rows;
        for (std::size_t i = outcomes.size(); i-- > 0;)
          commit(first_row + outcomes[i].row_in_block, outcomes[i]);
      }
      end -= wave;
    }
  }

 private:
  static constexpr std::size_t blocks_per_wave = 32;
  /// On a cache line of its own, since threads append to these side by side.
  struct alignas(64) List {
    Outcomes outcomes;
  };

  std::vector<List> lists_;
};

}  // namespace salvo
