#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "flight/grains/rest_map.hpp"
#include "flight/grains/working_set.hpp"

namespace salvo {

/// Square cells, numbered up each column and then across. The grid wraps round, so a few shots far
/// away do not make it large; a search may therefore also meet grains that are far away.
struct CellGrid {
  float cells_per_m = 1;
  std::uint32_t columns = 4;  ///< A power of two, as is the next.
  std::uint32_t rows = 4;

  /// Not yet wrapped.
  [[nodiscard]] std::uint32_t line_of(float coordinate) const {
    return static_cast<std::uint32_t>(double{coordinate} * cells_per_m + 0x1p30);
  }
  [[nodiscard]] std::uint32_t cell_of(std::uint32_t column, std::uint32_t row) const {
    return (column & (columns - 1)) * rows + (row & (rows - 1));
  }
};

/// Where a grain would be in the middle of the step, which decides its cell.
inline b2Vec2 midway_position(const GrainState& grain, float step_s) {
  return grain.position() + 0.5F * step_s * grain.velocity;
}

/// Chooses the grains that take part in a step, and puts them in order of cell by a counting sort.
class CellOrder {
 public:
  void reserve(std::size_t grains);
  /// Fills `step.set.slot`. Grains that are left out, or are walls, are put to sleep.
  void sort(const GrainStep& step, const RestMap& rest);
  /// Moves the chosen grains' records into that order too, so that memory is read front to back.
  void rearrange(WorkingSet& set);

  [[nodiscard]] const CellGrid& grid() const { return grid_; }
  /// The first grain of each cell, which is also the end of the cell before.
  [[nodiscard]] std::span<const GrainIndex> starts() const { return starts_; }

 private:
  static constexpr std::uint32_t left_out = 0xFFFF'FFFF;

  void fit_grid(const GrainStep& step);
  void choose(const GrainStep& step, const RestMap& rest, std::size_t first, std::size_t end);

  CellGrid grid_;
  std::vector<std::uint32_t> cells_;  ///< By slot.
  std::vector<GrainIndex> starts_;
};

}  // namespace salvo
