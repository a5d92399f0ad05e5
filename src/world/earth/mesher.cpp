#include "world/earth/mesher.hpp"

#include <algorithm>
#include <utility>

#include "support/random.hpp"

namespace salvo::earth {
namespace {

/// Twice the air that a piece may take in, in square units: 20 cm², and a millimetre along its
/// width for the rounding of a straight slope.
std::int64_t tolerance_for(std::int64_t width) {
  return 4200 + 2 * width;
}

/// Twice the area of a triangle, positive if it is anticlockwise.
std::int64_t turn_of(Point a, Point b, Point c) {
  return std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{b.y - a.y} * (c.x - a.x);
}

using Corners = std::array<Point, 2 * Polygon::max_corners + 1>;

/// Andrew's monotone chain. It sorts `points`, and gives the number of corners.
std::size_t convex_hull(std::span<Point> points, Corners& hull) {
  std::sort(points.begin(), points.end());
  std::size_t count = 0;
  const auto push = [&](Point point, std::size_t kept) {
    while (count > kept && turn_of(hull.at(count - 2), hull.at(count - 1), point) <= 0) --count;
    hull.at(count++) = point;
  };
  for (const Point point : points) push(point, 1);
  const std::size_t lower = count;
  for (std::size_t i = points.size() - 1; i-- > 0;) push(points[i], lower);
  return count - 1;
}

/// Drops the corners that stand out by no more than rounding would explain.
std::size_t without_rounding(Corners& hull, std::size_t count) {
  for (std::size_t i = 0; i < count && count > 3;) {
    const Point before = hull.at((i + count - 1) % count);
    const Point after = hull.at((i + 1) % count);
    const int chord = std::max(std::abs(after.x - before.x), std::abs(after.y - before.y));
    if (turn_of(before, hull.at(i), after) > chord) {
      ++i;
      continue;
    }
    std::copy(hull.begin() + i + 1, hull.begin() + count--, hull.begin() + i);
  }
  return count;
}

Point point_at(int x, int y) {
  return {static_cast<std::int16_t>(x), static_cast<std::int16_t>(y)};
}

}  // namespace

std::int64_t twice_area_of(std::span<const Point> corners) {
  std::int64_t sum = 0;
  for (std::size_t i = 1; i + 1 < corners.size(); ++i)
    sum += turn_of(corners[0], corners[i], corners[i + 1]);
  return sum;
}

Mesher::Mesher() {
  for (auto* parts : {&column_, &open_}) parts->reserve(std::size_t{2} * Tile::cells);
}

void Mesher::make(const Samples& samples, Mesh& mesh) {
  mesh.pieces.clear();
  mesh.rims.clear();
  mesh.twice_area = 0;
  mesh.hash = 0;
  for (int x = 0; x < Tile::cells; ++x) {
    const auto solid_in_row = [&](int y) {
      return (samples[x][y].is_solid ? 1 : 0) + (samples[x + 1][y].is_solid ? 1 : 0);
    };
    for (int y = 0; y < Tile::cells;) {
      const int bottom = y;
      while (y < Tile::cells && solid_in_row(y) + solid_in_row(y + 1) == 4) ++y;
      if (y > bottom) {
        constexpr int u = units_per_cell;
        add_to_column(std::array{point_at(x * u, bottom * u), point_at(x * u + u, bottom * u),
                                 point_at(x * u + u, y * u), point_at(x * u, y * u)},
                      mesh);
        continue;
      }
      if (solid_in_row(y) + solid_in_row(y + 1) > 0) add_cell(samples, x, y, mesh);
      ++y;
    }
    close_column(mesh);
  }
  close_column(mesh);
}

/// Solid corners that are only diagonal to each other are apart, as they are to a search.
void Mesher::add_cell(const Samples& samples, int x, int y, Mesh& mesh) {
  constexpr int u = units_per_cell;
  // Anticlockwise. Each crossing is on the side that starts at its corner.
  const std::array at{samples[x][y], samples[x + 1][y], samples[x + 1][y + 1], samples[x][y + 1]};
  const std::array corners{point_at(x * u, y * u), point_at(x * u + u, y * u),
                           point_at(x * u + u, y * u + u), point_at(x * u, y * u + u)};
  const std::array crossings{
      point_at(x * u + at[0].crossings[0], y * u), point_at(x * u + u, y * u + at[1].crossings[1]),
      point_at(x * u + at[3].crossings[0], y * u + u), point_at(x * u, y * u + at[0].crossings[1])};
  for (std::size_t air = 0; air < 4; ++air) {
    if (at.at(air).is_solid || !at.at((air + 1) % 4).is_solid) continue;
    std::array<Point, 5> part{crossings.at(air)};
    std::size_t count = 1;
    Crust crust = Crust::turf;
    std::size_t last = air;
    while (at.at((last + 1) % 4).is_solid) {
      last = (last + 1) % 4;
      part.at(count++) = corners.at(last);
      crust = std::max(crust, Crust{at.at(last).crust});
    }
    part.at(count++) = crossings.at(last);
    mesh.rims.push_back({crossings.at(last), crossings.at(air), crust});
    add_to_column(std::span(part).first(count), mesh);
  }
}

void Mesher::add_to_column(std::span<const Point> corners, Mesh& mesh) {
  Part part{{.count = static_cast<std::uint8_t>(corners.size())}, twice_area_of(corners)};
  std::ranges::copy(corners, part.piece.points.begin());
  mesh.twice_area += part.twice_area;
  for (const Point corner : corners)
    mesh.hash = mix(mesh.hash + static_cast<std::uint64_t>(corner.x * 65'536 + corner.y + 1));
  if (column_.empty() || !merge(column_.back(), part)) column_.push_back(part);
}

void Mesher::close_column(Mesh& mesh) {
  for (const Part& left : open_) {
    const bool goes_on =
        std::ranges::any_of(column_, [&](Part& right) { return merge(right, left); });
    if (!goes_on) mesh.pieces.push_back(left.piece);
  }
  std::swap(open_, column_);
  column_.clear();
}

bool Mesher::merge(Part& whole, const Part& part) {
  std::array<Point, 2 * Polygon::max_corners> points{};
  std::ranges::copy(part.piece.corners(),
                    std::ranges::copy(whole.piece.corners(), points.begin()).out);
  const auto both = std::span(points).first(whole.piece.count + part.piece.count);
  Corners hull{};
  std::size_t count = convex_hull(both, hull);
  const std::int64_t air =
      twice_area_of(std::span(hull).first(count)) - whole.twice_area - part.twice_area;
  if (air > tolerance_for(both.back().x - both.front().x)) return false;
  count = without_rounding(hull, count);
  if (count > Polygon::max_corners) return false;
  std::copy_n(hull.begin(), count, whole.piece.points.begin());
  whole.piece.count = static_cast<std::uint8_t>(count);
  whole.twice_area += part.twice_area;
  return true;
}

}  // namespace salvo::earth
