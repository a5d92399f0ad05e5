#pragma once

#include <box2d/b2_collision.h>
#include <box2d/b2_shape.h>

#include <bitset>
#include <cstdint>
#include <vector>

namespace salvo {

/// For any point, a distance within which there is surely no shape: one byte to read. Where only
/// one shape is near, it also says which.
///
/// The grid wraps round, so its size and precision do not depend on the size of the world. Places a
/// whole grid apart share a cell, which can only understate the clearance. Marks cannot be taken
/// back; the owner starts again when too many are out of date.
class ClearanceGrid {
 public:
  static constexpr float cells_per_m = 2;
  static constexpr int columns = 1024;
  static constexpr int rows = 512;
  /// Rows a power of two apart would compete for the same few lines of the cache.
  static constexpr int row_stride = columns + 64;
  /// Enough for a shot of radius 0.4 m at Box2D's top speed, measured from the middle of its step.
  static constexpr float max_clearance_m = 1.5F;
  static constexpr float unit_m = max_clearance_m / 255;
  /// Coordinates are shifted by this much so that truncating them rounds down.
  static constexpr float max_coordinate_m = 16'384;

  /// The owner's number for a shape, or one of the two values below.
  using Neighbour = std::uint16_t;
  static constexpr Neighbour nobody = 0xFFFF;
  static constexpr Neighbour unknown = 0xFFFE;  ///< Several shapes, or one with no number.

  /// Both touch only the rows that have marks.
  void clear();
  void copy(const ClearanceGrid& other);

  /// Marks a whole box as occupied.
  void mark(const b2AABB& box) { mark(box, nullptr, b2Transform(b2Vec2(0, 0), b2Rot(0))); }
  /// Marks the part of a shape that lies in `box`, following its outline.
  void mark(const b2AABB& box, const b2Shape* shape, const b2Transform& pose,
            Neighbour number = unknown);

  /// The cell that holds a point. Precondition: it is within `max_coordinate_m` of the origin.
  static int index_at(float x, float y) { return index_of(cell_of(x), cell_of(y)); }
  /// index_at(), for vectors of coordinates.
  template <class Ints, class Floats>
  [[gnu::always_inline]] static Ints indices_at(const Floats& x, const Floats& y) {
    return index_of(__builtin_convertvector(shifted(x), Ints),
                    __builtin_convertvector(shifted(y), Ints));
  }
  /// In units of `unit_m`.
  [[nodiscard]] int clearance(int index) const { return cells_[index]; }
  /// Every clearance, by index.
  [[nodiscard]] const std::uint8_t* cells() const { return cells_.data(); }

  /// What the hot loop needs of the grid, by value, so that it stays in registers.
  struct Reader {
    const std::uint8_t* cells;

    /// In units of `unit_m`, for vectors of coordinates.
    template <class Ints, class Floats>
    [[gnu::always_inline]] [[nodiscard]] Ints clearances_at(const Floats& x,
                                                            const Floats& y) const {
      const auto cell = indices_at<Ints>(x, y);
      Ints found;
#pragma GCC unroll 8
      for (std::size_t lane = 0; lane < sizeof(Ints) / sizeof(int); ++lane)
        found[lane] = cells[cell[lane]];
      return found;
    }
  };
  [[nodiscard]] Reader reader() const {
    return {cells_.data()};
  }

  /// True only if no shape is within `radius_m` of `point`.
  [[nodiscard]] bool is_clear(b2Vec2 point, float radius_m) const {
    return static_cast<float>(clearance(index_at(point.x, point.y))) * unit_m > radius_m;
  }

  /// What is within `max_clearance_m` of `point`.
  [[nodiscard]] Neighbour neighbour(b2Vec2 point) const {
    return neighbours_[index_at(point.x, point.y)];
  }

 private:
  static constexpr std::size_t cell_count = std::size_t{row_stride} * rows;

  template <class Real>
  [[gnu::always_inline]] static Real shifted(const Real& coordinate) {
    return (coordinate + max_coordinate_m) * cells_per_m;
  }
  static int cell_of(float coordinate) {
    return static_cast<int>(shifted(coordinate));
  }
  template <class Integer>
  [[gnu::always_inline]] static Integer index_of(const Integer& column, const Integer& row) {
    return (row & (rows - 1)) * row_stride + (column & (columns - 1));
  }

  std::vector<std::uint8_t> cells_ = std::vector<std::uint8_t>(cell_count, 255);
  std::vector<Neighbour> neighbours_ = std::vector<Neighbour>(cell_count, nobody);
  std::bitset<rows> marked_rows_;
  std::int64_t cells_marked_ = 0;
};

}  // namespace salvo
