#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "coasting.hpp"
#include "scheduler.hpp"

namespace salvo {

/// Steps rows as a pure pass over each block, which lists outcomes, and a serial commit of those
/// lists. Passes may run on any thread. Commits go in a fixed order, so threads change no result.
template <class Outcome>
class BlockSteps {
 public:
  using Outcomes = std::vector<Outcome>;

  /// So that a step need not allocate, unless rows have several outcomes each.
  void reserve(const Scheduler& scheduler) {
    lists_.resize(std::max(lists_.size(), scheduler ? blocks_per_wave : 1));
    for (List& list : lists_) list.outcomes.reserve(CoastingShots::block_rows);
  }

  /// `pass(block, outcomes)` lists by rising `row_in_block`. `commit(row, outcome)` may erase the
  /// row on the first outcome listed for it. Commits go backwards, so that erasing a row moves only
  /// one that has been dealt with.
  template <class Pass, class Commit>
  void step(CoastingShots& shots, const Scheduler& scheduler, const Pass& pass,
            const Commit& commit) {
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
        const std::size_t first_row = (end - 1 - part) * CoastingShots::block_rows;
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
