#pragma once

#include <box2d/b2_collision.h>
#include <box2d/b2_shape.h>

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "flight/obstacles/clearance_tiles.hpp"

namespace salvo {

/// For any point, a distance within which there is surely no shape: one byte to read. Where only
/// one shape is near, it also says which.
///
/// Its precision does not depend on the size of the world, and its memory follows the shapes. It
/// wraps round, but only beyond its bounds or after 8 km. Places a whole period apart share a cell,
/// which can only understate the clearance.
class ClearanceGrid {
 public:
  static constexpr float cells_per_m = 2;
  /// Enough for a shot of radius 0.4 m at Box2D's top speed, measured from the middle of its step.
  static constexpr float max_clearance_m = 1.5F;
  static constexpr float unit_m = max_clearance_m / 255;
  /// Coordinates are shifted by this much so that truncating them rounds down.
  static constexpr float max_coordinate_m = 16'384;

  /// The owner's number for a shape, or one of the two values below.
  using Neighbour = ClearanceTiles::Number;
  static constexpr Neighbour nobody = ClearanceTiles::nobody;
  /// Several shapes, or one with no number.
  static constexpr Neighbour unknown = ClearanceTiles::unknown;

  ClearanceGrid() = default;
  explicit ClearanceGrid(const b2AABB& bounds);

  void clear();

  /// Marks a whole box as occupied.
  void mark(const b2AABB& box) { mark(box, nullptr, b2Transform(b2Vec2(0, 0), b2Rot(0))); }
  /// Marks the part of a shape that lies in `box`, following its outline. To mark the same again
  /// changes nothing. With `erased`, it keeps to the cells that erase() blanks for that box.
  void mark(const b2AABB& box, const b2Shape* shape, const b2Transform& pose,
            Neighbour number = unknown, const b2AABB* erased = nullptr);
  /// Marks a whole box, in a way that lift() can undo.
  void mark_moving(const b2AABB& box);

  // Marks are taken back in a round: lift() and erase() take off more than they are asked to, the
  // owner marks again what should have stayed, and end_round() follows.

  /// Takes off the moving marks of this box, and others near it.
  void lift(const b2AABB& box);
  /// As lift(), and also blanks each cell that a mark of this box reaches, on every period.
  void erase(const b2AABB& box);
  /// False only if the moving marks of this box are whole.
  [[nodiscard]] bool may_have_lifted(const b2AABB& box) const;
  void end_round();

  /// True once one round has marked so much that it was quicker to fill the grid, until clear().
  [[nodiscard]] bool is_saturated() const { return cells_marked_ > saturating_cells; }
  [[nodiscard]] b2Vec2 period_m() const;
  /// So that this many moving shapes of ordinary size can roam without an allocation.
  void reserve_for_moving(std::size_t shapes) { tiles_.reserve(4 * shapes + 64); }

  /// What the hot loop needs of the grid, by value, so that it stays in registers.
  struct Reader {
    const std::uint8_t* cells;
    const std::uint32_t* directory;  ///< Null where the cells are dense.
    ClearanceTiles::Period period;

    /// In units of `unit_m`, for vectors of coordinates.
    template <class Ints, class Floats>
    [[gnu::always_inline]] [[nodiscard]] Ints clearances_at(const Floats& x,
                                                            const Floats& y) const {
      const auto column = __builtin_convertvector(shifted(x), Ints);
      const auto row = __builtin_convertvector(shifted(y), Ints);
      if (directory == nullptr) return gather(cells, ClearanceTiles::dense_index(column, row));
      return gather(cells, gather(directory, period.entry_of(column, row)) * ClearanceTiles::area +
                               ClearanceTiles::within_tile(column, row));
    }
  };
  [[nodiscard]] Reader reader() const {
    return {tiles_.cells(), tiles_.is_dense() ? nullptr : tiles_.directory(), tiles_.period()};
  }

  /// True only if no shape is within `radius_m` of `point`.
  [[gnu::always_inline]] [[nodiscard]] bool is_clear(b2Vec2 point, float radius_m) const {
    const auto units = static_cast<float>(tiles_.clearance(cell_of(point.x), cell_of(point.y)));
    return units * unit_m > radius_m;
  }

  /// What is within `max_clearance_m` of `point`.
  [[gnu::always_inline]] [[nodiscard]] Neighbour neighbour(b2Vec2 point) const {
    return tiles_.neighbour(cell_of(point.x), cell_of(point.y));
  }

 private:
  using Range = ClearanceTiles::Range;
  struct Mark;

  /// Past this much marking the shapes blanket the grid many times over, and more is wasted work.
  static constexpr std::int64_t saturating_cells = std::int64_t{64} << 20;
  /// The least period, which divides every other.
  static constexpr ClearanceTiles::Period lifted_period{6, 5};

  template <class Real>
  [[gnu::always_inline]] static Real shifted(const Real& place_m) {
    return (place_m + max_coordinate_m) * cells_per_m;
  }
  static int cell_of(float place_m) { return static_cast<int>(shifted(place_m)); }
  template <class Item, class Ints>
  [[gnu::always_inline]] static Ints gather(const Item* items, const Ints& indices) {
    Ints found;
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < sizeof(Ints) / sizeof(int); ++lane)
      found[lane] = items[indices[lane]];
    return found;
  }
  /// The cells that a mark of this box can change.
  static Range reach_of(const b2AABB& box);
  void paint(const Mark& mark, const Range& range);
  void paint_tile(const Mark& mark, const Range& range);

  ClearanceTiles tiles_{ClearanceTiles::dense_columns, ClearanceTiles::dense_rows};
  std::int64_t cells_marked_ = 0;
  std::bitset<1U << (lifted_period.column_bits + lifted_period.row_bits)> lifted_;  ///< By tile.
};

}  // namespace salvo
