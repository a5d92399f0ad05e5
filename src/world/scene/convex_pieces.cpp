// Ears are clipped off to make triangles, and neighbours are then merged while they stay convex.
#include "world/scene/convex_pieces.hpp"

#include <algorithm>
#include <optional>

#include "world/scene/segment.hpp"

namespace salvo {
namespace {

/// Anticlockwise.
using Ring = std::vector<b2Vec2>;

/// Positive for a turn to the left.
float turn_through(b2Vec2 a, b2Vec2 b, b2Vec2 c) {
  return b2Cross(b - a, c - b);
}

Ring corner_of(const Ring& ring, std::size_t index) {
  return {ring[(index + ring.size() - 1) % ring.size()], ring[index],
          ring[(index + 1) % ring.size()]};
}

bool is_ear(const Ring& ring, const Ring& corner) {
  const auto is_inside = [&](b2Vec2 point) {
    return std::find(corner.begin(), corner.end(), point) == corner.end() &&
           turn_through(corner[0], corner[1], point) >= 0 &&
           turn_through(corner[1], corner[2], point) >= 0 &&
           turn_through(corner[2], corner[0], point) >= 0;
  };
  return turn_through(corner[0], corner[1], corner[2]) > 0 &&
         std::none_of(ring.begin(), ring.end(), is_inside);
}

/// The one with the shortest cut, which leaves the fewest slivers.
std::optional<std::size_t> best_ear(const Ring& ring) {
  std::optional<std::size_t> best;
  float shortest_m = b2_maxFloat;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Ring corner = corner_of(ring, i);
    const float cut_m = b2Distance(corner[0], corner[2]);
    if (cut_m >= shortest_m || !is_ear(ring, corner)) continue;
    shortest_m = cut_m;
    best = i;
  }
  return best;
}

/// Nothing unless the two share a side, and make a convex polygon of few enough corners.
std::optional<Ring> merged(Ring first, Ring second) {
  if (first.size() + second.size() - 2 > Polygon::max_corners) return std::nullopt;
  for (std::size_t turns = 0; turns < first.size(); ++turns) {
    std::rotate(first.begin(), first.begin() + 1, first.end());
    const auto shared = std::find(second.begin(), second.end(), first.back());
    if (shared == second.end()) continue;
    std::rotate(second.begin(), shared, second.end());
    if (second.back() != first.front()) continue;
    first.insert(first.end(), second.begin() + 1, second.end() - 1);
    for (std::size_t i = 0; i < first.size(); ++i) {
      const Ring corner = corner_of(first, i);
      if (turn_through(corner[0], corner[1], corner[2]) < 0) return std::nullopt;
    }
    return first;
  }
  return std::nullopt;
}

Ring without_flat_corners(Ring ring) {
  constexpr float flat_m = 0.011F;
  for (std::size_t i = 0; i < ring.size() && ring.size() >= 3;) {
    const Ring corner = corner_of(ring, i);
    if (Segment{corner[0], corner[2]}.distance_to(corner[1]) >= flat_m) {
      ++i;
      continue;
    }
    ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(i));
    i = 0;
  }
  return ring;
}

/// Box2D needs some area, and corners that it will not weld together.
bool is_usable(const Ring& piece) {
  return piece.size() >= 3 && signed_area(piece) > 1e-4F;
}

}  // namespace

std::vector<Polygon> convex_pieces(std::span<const b2Vec2> outline) {
  Ring ring = without_flat_corners({outline.begin(), outline.end()});
  if (signed_area(ring) < 0) std::reverse(ring.begin(), ring.end());
  std::vector<Ring> rings;
  while (const auto ear = ring.size() >= 3 ? best_ear(ring) : std::nullopt) {
    Ring piece = corner_of(ring, *ear);
    ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(*ear));
    std::erase_if(rings, [&](const Ring& earlier) {
      const auto both = merged(piece, earlier);
      if (both) piece = *both;
      return both.has_value();
    });
    rings.push_back(piece);
  }
  std::vector<Polygon> pieces;
  for (const Ring& rough : rings) {
    const Ring piece = without_flat_corners(rough);
    if (!is_usable(piece)) continue;
    pieces.push_back(Polygon::of(piece));
  }
  return pieces;
}

}  // namespace salvo
