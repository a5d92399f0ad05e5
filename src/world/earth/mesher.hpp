#pragma once

#include <array>
#include <vector>

#include "world/earth/tile.hpp"

namespace salvo::earth {

/// In square units.
std::int64_t twice_area_of(std::span<const Point> corners);

/// Turns samples into the convex polygons that Box2D needs. Marching squares (Lorensen and Cline,
/// 1987) gives each cell's part, and neighbours are merged for as long as they stay convex: first
/// up each column, and then from column to column.
class Mesher {
 public:
  /// A tile's samples, and the first of those to its right and above it. By column and then row.
  using Samples = std::array<std::array<Sample, Tile::cells + 1>, Tile::cells + 1>;

  Mesher();
  void make(const Samples& samples, Mesh& mesh);

 private:
  struct Part {
    Piece piece;
    std::int64_t twice_area;  ///< Of the ground in it, which may be a little less than its own.
  };

  static bool merge(Part& whole, const Part& part);
  void add_cell(const Samples& samples, int x, int y, Mesh& mesh);
  void add_to_column(std::span<const Point> corners, Mesh& mesh);
  void close_column(Mesh& mesh);

  std::vector<Part> column_;
  std::vector<Part> open_;  ///< Those that reach the column's left side.
};

}  // namespace salvo::earth
