#include "flight/clearance_grid.hpp"

#include <box2d/b2_circle_shape.h>
#include <box2d/b2_polygon_shape.h>

#include <algorithm>
#include <cmath>

namespace salvo {
namespace {

constexpr float half_cell_m = 0.5F / ClearanceGrid::cells_per_m;
/// Covers the rounding of a shifted coordinate.
constexpr float rounding_m = 0.01F;
/// Past this much marking the shapes blanket the grid many times over, and more is wasted work.
constexpr std::int64_t saturating_cells = std::int64_t{64} << 20;

float centre_of(int cell) {
  return static_cast<float>(cell) / ClearanceGrid::cells_per_m - ClearanceGrid::max_coordinate_m +
         half_cell_m;
}

float gap_to_range(float cell_centre, float low, float high) {
  return std::max({low - cell_centre - half_cell_m, cell_centre - half_cell_m - high, 0.0F});
}

/// No more than the true distance between a cell and a shape.
float gap_to_shape(b2Vec2 cell_centre, const b2Shape& shape, const b2Transform& pose) {
  const b2Vec2 local = b2MulT(pose, cell_centre);
  float gap_m = 0;
  if (shape.GetType() == b2Shape::e_circle) {
    gap_m = b2Distance(local, static_cast<const b2CircleShape&>(shape).m_p) - 1.42F * half_cell_m;
  } else if (shape.GetType() == b2Shape::e_polygon) {
    const auto& polygon = static_cast<const b2PolygonShape&>(shape);
    for (int i = 0; i < polygon.m_count; ++i) {
      const b2Vec2 facing = b2Abs(b2Mul(pose.q, polygon.m_normals[i]));
      gap_m = std::max(gap_m, b2Dot(polygon.m_normals[i], local - polygon.m_vertices[i]) -
                                  half_cell_m * (facing.x + facing.y));
    }
  }
  return gap_m - shape.m_radius;
}

}  // namespace

void ClearanceGrid::clear() {
  for (int row = 0; row < rows; ++row) {
    if (!marked_rows_[row]) continue;
    std::fill_n(&cells_[index_of(0, row)], columns, 255);
    std::fill_n(&neighbours_[index_of(0, row)], columns, nobody);
  }
  marked_rows_.reset();
  cells_marked_ = 0;
}

void ClearanceGrid::copy(const ClearanceGrid& other) {
  for (int row = 0; row < rows; ++row) {
    if (!marked_rows_[row] && !other.marked_rows_[row]) continue;
    const int first = index_of(0, row);
    std::copy_n(&other.cells_[first], columns, &cells_[first]);
    std::copy_n(&other.neighbours_[first], columns, &neighbours_[first]);
  }
  marked_rows_ = other.marked_rows_;
  cells_marked_ = other.cells_marked_;
}

void ClearanceGrid::mark(const b2AABB& box, const b2Shape* shape, const b2Transform& pose,
                         Neighbour number) {
  if (cells_marked_ > saturating_cells) return;
  const int first_column = cell_of(box.lowerBound.x - max_clearance_m);
  const int first_row = cell_of(box.lowerBound.y - max_clearance_m);
  const int width =
      std::min(cell_of(box.upperBound.x + max_clearance_m) - first_column + 1, columns);
  const int height = std::min(cell_of(box.upperBound.y + max_clearance_m) - first_row + 1, rows);
  // Along an axis where the box laps the grid, a cell stands for many places, and is near one.
  const bool laps_x = width == columns;
  const bool laps_y = height == rows;
  const bool follow_outline = shape != nullptr && !laps_x && !laps_y;

  for (int row = first_row; row < first_row + height; ++row) {
    marked_rows_[row & (rows - 1)] = true;
    const float y = centre_of(row);
    const float gap_y = laps_y ? 0 : gap_to_range(y, box.lowerBound.y, box.upperBound.y);
    for (int column = first_column; column < first_column + width; ++column) {
      const float x = centre_of(column);
      const float gap_x = laps_x ? 0 : gap_to_range(x, box.lowerBound.x, box.upperBound.x);
      float gap_m = std::sqrt(gap_x * gap_x + gap_y * gap_y);
      if (follow_outline) gap_m = std::max(gap_m, gap_to_shape({x, y}, *shape, pose));
      const float units = std::max((gap_m - rounding_m) / unit_m, 0.0F);
      if (units >= 255) continue;
      const int index = index_of(column, row);
      cells_[index] = std::min(cells_[index], static_cast<std::uint8_t>(units));
      neighbours_[index] = neighbours_[index] == nobody ? number : unknown;
    }
  }
  cells_marked_ += std::int64_t{width} * height;
  if (cells_marked_ <= saturating_cells) return;
  std::fill(cells_.begin(), cells_.end(), 0);
  std::fill(neighbours_.begin(), neighbours_.end(), unknown);
  marked_rows_.set();
}

}  // namespace salvo
