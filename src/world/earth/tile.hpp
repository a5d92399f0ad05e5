// Ground is a grid of samples, each solid or not. Where two neighbours differ, the edge between
// them also holds the place at which the surface crosses it, to a millimetre. So a flat floor is
// exact, a corner is cut by less than a cell, and no amount of digging makes a tile more complex
// than its grid. Everything here is a whole number, and so the same on every platform.
#pragma once

#include <box2d/b2_math.h>

#include <array>
#include <cmath>
#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "world/scene/scene.hpp"

namespace salvo::earth {

inline constexpr float cell_m = earth_cell_m;
inline constexpr double cell_m2 = double{cell_m} * cell_m;
inline constexpr int units_per_cell = 256;
inline constexpr float unit_m = cell_m / units_per_cell;

/// A sample, or the cell above and to the right of it, or a tile.
struct Index {
  std::int32_t x = 0;
  std::int32_t y = 0;

  Index operator+(Index other) const { return {x + other.x, y + other.y}; }
  // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 that the compiler compares with
  auto operator<=>(const Index&) const = default;
};

/// Samples lie half a cell off round numbers, which is where a scene's surfaces tend to be.
inline b2Vec2 place_of(Index sample) {
  return {cell_m * (static_cast<float>(sample.x) + 0.5F),
          cell_m * (static_cast<float>(sample.y) + 0.5F)};
}

/// The sample that is nearest.
inline Index sample_at(b2Vec2 point) {
  return {static_cast<std::int32_t>(std::floor(point.x / cell_m)),
          static_cast<std::int32_t>(std::floor(point.y / cell_m))};
}

/// What last made a stretch of the surface, which decides how it looks.
enum class Crust : std::uint8_t { turf, bare, scorched };

struct Sample {
  /// What a search has found out. It is `none` between searches.
  enum class Label : std::uint8_t { none, added, reached, held };

  bool is_solid : 1 = false;
  Label label : 2 = Label::none;
  Crust crust : 2 = Crust::turf;
  /// In units, toward the next sample to the right and to the next one up. Each counts only if
  /// that sample differs from this one.
  std::array<std::uint8_t, 2> crossings{};
};

/// In units from the first sample of a tile.
struct Point {
  std::int16_t x = 0;
  std::int16_t y = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): as above
  auto operator<=>(const Point&) const = default;
};

/// A convex polygon, anticlockwise.
struct Piece {
  std::array<Point, Polygon::max_corners> points{};
  std::uint8_t count = 0;

  [[nodiscard]] std::span<const Point> corners() const { return std::span(points).first(count); }
};

/// The surface within one cell. The ground is on its left.
struct Rim {
  Point from;
  Point to;
  Crust crust = Crust::turf;
};

/// What the samples of a tile make.
struct Mesh {
  std::vector<Piece> pieces;
  std::vector<Rim> rims;
  std::int64_t twice_area = 0;  ///< In square units.
  std::uint64_t hash = 0;
};

/// The unit of work: a change is meshed again only in the tiles that it touches.
struct Tile {
  static constexpr int shift = 5;
  static constexpr int cells = 1 << shift;
  static constexpr float side_m = cells * cell_m;

  Index index;
  std::array<Sample, std::size_t{cells} * cells> samples{};  ///< Up each column in turn.
  Mesh mesh = {};
  bool is_stale = false;
  /// The pieces that it had before it was first dug or played with. They show behind what has been
  /// cut away.
  std::vector<Piece> undug = {};
  bool has_changed = false;

  static Index holding(Index sample) { return {sample.x >> shift, sample.y >> shift}; }
  static std::size_t slot_of(Index sample) {
    const int slot = (sample.x & (cells - 1)) * cells + (sample.y & (cells - 1));
    return static_cast<std::size_t>(slot);
  }
  [[nodiscard]] Index first_sample() const { return {index.x * cells, index.y * cells}; }
  [[nodiscard]] b2Vec2 origin() const { return place_of(first_sample()); }
};

inline b2Vec2 in_metres(Point point) {
  return {unit_m * static_cast<float>(point.x), unit_m * static_cast<float>(point.y)};
}

}  // namespace salvo::earth
