#include "flight/obstacles/clearance_grid.hpp"

#include <box2d/b2_circle_shape.h>
#include <box2d/b2_polygon_shape.h>

#include <algorithm>
#include <cmath>

namespace salvo {
namespace {

constexpr float half_cell_m = 0.5F / ClearanceGrid::cells_per_m;
/// Covers the rounding of a shifted coordinate.
constexpr float rounding_m = 0.01F;

float centre_of(int cell) {
  return static_cast<float>(cell) / ClearanceGrid::cells_per_m - ClearanceGrid::max_coordinate_m +
         half_cell_m;
}

float gap_to_range(float cell_centre, float low, float high) {
  return std::max({low - cell_centre - half_cell_m, cell_centre - half_cell_m - high, 0.0F});
}

/// No more than the true distance between a shape and the square that reaches `half_m` from
/// `centre`. With `half_m` negated, it is below zero only if the shape covers the square.
float gap_to_shape(b2Vec2 centre, float half_m, const b2Shape& shape, const b2Transform& pose) {
  const b2Vec2 local = b2MulT(pose, centre);
  float gap_m = 0;
  if (shape.GetType() == b2Shape::e_circle) {
    gap_m = b2Distance(local, static_cast<const b2CircleShape&>(shape).m_p) - 1.42F * half_m;
  } else if (shape.GetType() == b2Shape::e_polygon) {
    const auto& polygon = static_cast<const b2PolygonShape&>(shape);
    for (int i = 0; i < polygon.m_count; ++i) {
      const b2Vec2 facing = b2Abs(b2Mul(pose.q, polygon.m_normals[i]));
      gap_m = std::max(gap_m, b2Dot(polygon.m_normals[i], local - polygon.m_vertices[i]) -
                                  half_m * (facing.x + facing.y));
    }
  }
  return gap_m - shape.m_radius;
}

/// Calls `visit(part_of_range)` for each tile, going round no more than once.
template <class Visit>
void for_each_tile_of(const ClearanceTiles::Range& range, ClearanceTiles::Period period,
                      const Visit& visit) {
  constexpr int last = ClearanceTiles::side - 1;
  // The first tile may be only partly in the range, so it comes round again.
  const int right =
      std::min(range.right, range.left + (ClearanceTiles::side << period.column_bits));
  const int top = std::min(range.top, range.bottom + (ClearanceTiles::side << period.row_bits));
  for (int row = range.bottom; row <= top; row = (row | last) + 1) {
    for (int column = range.left; column <= right; column = (column | last) + 1) {
      visit(ClearanceTiles::Range{column, row, std::min(column | last, range.right),
                                  std::min(row | last, range.top)});
    }
  }
}

int cells_across(float low, float high) {
  constexpr float widest_m = 2 * ClearanceGrid::max_coordinate_m;
  const float width_m = std::min(high - low, widest_m) + 2 * ClearanceGrid::max_clearance_m;
  return static_cast<int>(width_m * ClearanceGrid::cells_per_m) + 2;
}

}  // namespace

struct ClearanceGrid::Mark {
  b2AABB box;
  const b2Shape* shape;
  b2Transform pose;
  ClearanceTiles::Marker marker;
};

ClearanceGrid::ClearanceGrid(const b2AABB& bounds)
    : tiles_(cells_across(bounds.lowerBound.x, bounds.upperBound.x),
             cells_across(bounds.lowerBound.y, bounds.upperBound.y)) {}

void ClearanceGrid::clear() {
  tiles_.reset(false);
  cells_marked_ = 0;
}

void ClearanceGrid::mark(const b2AABB& box, const b2Shape* shape, const b2Transform& pose,
                         Neighbour number, const b2AABB* erased) {
  Range range = reach_of(box);
  if (erased != nullptr) {
    const Range limit = reach_of(*erased);
    range = {std::max(range.left, limit.left), std::max(range.bottom, limit.bottom),
             std::min(range.right, limit.right), std::min(range.top, limit.top)};
  }
  paint({box, shape, pose, {std::min(number, unknown), false}}, range);
}

void ClearanceGrid::mark_moving(const b2AABB& box) {
  paint({box, nullptr, {}, {unknown, true}}, reach_of(box));
}

void ClearanceGrid::lift(const b2AABB& box) {
  for_each_tile_of(reach_of(box), tiles_.period(), [&](const Range& tile) {
    tiles_.lift(tile);
    lifted_[lifted_period.entry_of(tile.left, tile.bottom)] = true;
  });
}

void ClearanceGrid::erase(const b2AABB& box) {
  if (is_saturated()) return;
  lift(box);
  for_each_tile_of(reach_of(box), tiles_.period(), [&](const Range& tile) { tiles_.erase(tile); });
}

bool ClearanceGrid::may_have_lifted(const b2AABB& box) const {
  bool found = false;
  for_each_tile_of(reach_of(box), lifted_period, [&](const Range& tile) {
    found |= lifted_[lifted_period.entry_of(tile.left, tile.bottom)];
  });
  return found;
}

void ClearanceGrid::end_round() {
  lifted_.reset();
  if (!is_saturated()) cells_marked_ = 0;
}

b2Vec2 ClearanceGrid::period_m() const {
  return {static_cast<float>(ClearanceTiles::side << tiles_.period().column_bits) / cells_per_m,
          static_cast<float>(ClearanceTiles::side << tiles_.period().row_bits) / cells_per_m};
}

ClearanceGrid::Range ClearanceGrid::reach_of(const b2AABB& box) {
  const auto cell = [](float coordinate) {
    return cell_of(std::clamp(coordinate, -max_coordinate_m, max_coordinate_m));
  };
  return {cell(box.lowerBound.x - max_clearance_m), cell(box.lowerBound.y - max_clearance_m),
          cell(box.upperBound.x + max_clearance_m), cell(box.upperBound.y + max_clearance_m)};
}

/// Halves the range down to single tiles, so that a long slanting shape costs only its length.
void ClearanceGrid::paint(const Mark& mark, const Range& range) {
  const auto [left, bottom, right, top] = range;
  if (is_saturated() || left > right || bottom > top) return;
  const int span = std::max(right - left, top - bottom) + 1;
  if (mark.shape != nullptr && span >= ClearanceTiles::side) {
    const b2Vec2 centre =
        0.5F * b2Vec2(centre_of(left) + centre_of(right), centre_of(bottom) + centre_of(top));
    const float half_m = static_cast<float>(span) * half_cell_m;
    if (gap_to_shape(centre, half_m, *mark.shape, mark.pose) > max_clearance_m + half_cell_m)
      return;
  }
  constexpr int side = ClearanceTiles::side;
  const int more_columns = right / side - left / side;
  const int more_rows = top / side - bottom / side;
  if (more_columns > more_rows) {
    const int middle = (left / side + (more_columns + 1) / 2) * side;
    paint(mark, {left, bottom, middle - 1, top});
    paint(mark, {middle, bottom, right, top});
  } else if (more_rows > 0) {
    const int middle = (bottom / side + (more_rows + 1) / 2) * side;
    paint(mark, {left, bottom, right, middle - 1});
    paint(mark, {left, middle, right, top});
  } else {
    paint_tile(mark, range);
    if (is_saturated()) tiles_.reset(true);
  }
}

void ClearanceGrid::paint_tile(const Mark& mark, const Range& range) {
  const b2AABB& box = mark.box;
  const int cell_count = (range.right - range.left + 1) * (range.top - range.bottom + 1);
  if (cell_count == ClearanceTiles::area) {
    const b2AABB tile{{centre_of(range.left), centre_of(range.bottom)},
                      {centre_of(range.right), centre_of(range.top)}};
    const bool is_covered =
        box.Contains(tile) && (mark.shape == nullptr ||
                               gap_to_shape(tile.GetCenter(), -ClearanceTiles::side * half_cell_m,
                                            *mark.shape, mark.pose) < 0);
    if (is_covered && tiles_.block(range, mark.marker.moves)) {
      cells_marked_ += ClearanceTiles::side;
      return;
    }
  }

  ClearanceTiles::Patch patch;
  std::uint8_t least = ClearanceTiles::blank;
  for (int row = range.bottom; row <= range.top; ++row) {
    const float y = centre_of(row);
    const float gap_y = gap_to_range(y, box.lowerBound.y, box.upperBound.y);
    for (int column = range.left; column <= range.right; ++column) {
      const float x = centre_of(column);
      const float gap_x = gap_to_range(x, box.lowerBound.x, box.upperBound.x);
      float gap_m = std::sqrt(gap_x * gap_x + gap_y * gap_y);
      if (mark.shape != nullptr)
        gap_m = std::max(gap_m, gap_to_shape({x, y}, half_cell_m, *mark.shape, mark.pose));
      const auto units =
          static_cast<std::uint8_t>(std::clamp((gap_m - rounding_m) / unit_m, 0.0F, 255.0F));
      patch[ClearanceTiles::within_tile(column, row)] = units;
      least = std::min(least, units);
    }
  }
  cells_marked_ += cell_count;
  if (least != ClearanceTiles::blank) tiles_.paint(range, patch, mark.marker);
}

}  // namespace salvo
