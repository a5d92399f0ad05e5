#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "flight/grains/cell_order.hpp"

namespace salvo {

struct GrainPair {
  GrainIndex a;
  GrainIndex b;
};

/// Finds the pairs of grains that may come within range of each other during a step.
///
/// Most grains are slow and of the common size, and look only in the cells beside their own. A fast
/// or large one looks as far as it must, and finds its pairs with all that reach less far.
class PairSearch {
 public:
  /// Room for the pairs of many ordinary grains, or of one very large one.
  struct Found {
    static constexpr std::size_t room = 2048;
    std::array<GrainIndex, room> a, b;
  };

  void reserve(std::size_t grains);
  void resize(std::size_t grains);
  /// Do it for every grain before any search.
  void describe(GrainIndex index, const GrainState& grain, const GrainKind& kind, float step_s,
                const CellGrid& grid);

  /// Searches for grains from `next` toward `end`, until `found` may be full, and moves `next` on.
  /// Each pair is found once, by one of its grains, which is its `a`.
  /// Gives their number.
  std::size_t find(const GrainStep& step, const CellOrder& order, GrainIndex& next, GrainIndex end,
                   Found& found) const;

 private:
  template <class Lanes>
  class Scan;

  // Midway through the step:
  std::vector<float> x_, y_;
  // How far it moves in half a step:
  std::vector<float> half_x_, half_y_;
  /// Negative for a grain that meets no other.
  std::vector<float> range_m_;
  /// Its range and half its travel, or 0 if that fits in half a cell.
  std::vector<float> wide_reach_m_;
};

}  // namespace salvo
