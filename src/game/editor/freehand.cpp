#include "game/editor/freehand.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include "game/editor/moving.hpp"
#include "world/scene/segment.hpp"

namespace salvo {
namespace {

/// False if no two sides cross or nearly touch.
bool drop_smaller_loop(std::vector<b2Vec2>& ring) {
  constexpr float touching_m = 0.02F;
  const std::size_t count = ring.size();
  const auto side = [&](std::size_t i) { return Segment{ring[i], ring[(i + 1) % count]}; };
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = i + 2; j < count - (i == 0 ? 1 : 0); ++j) {
      if (side(i).distance_to(side(j)) >= touching_m) continue;
      const auto first = ring.begin() + static_cast<std::ptrdiff_t>(i + 1);
      const auto end = ring.begin() + static_cast<std::ptrdiff_t>(j + 1);
      std::vector<b2Vec2> inner(first, end);
      std::vector<b2Vec2> outer(end, ring.end());
      outer.insert(outer.end(), ring.begin(), first);
      const auto crossing = side(i).crossing(side(j));
      for (auto* loop : {&inner, &outer}) {
        if (crossing) loop->push_back(tidy(*crossing));
      }
      ring = std::abs(signed_area(inner)) > std::abs(signed_area(outer)) ? inner : outer;
      return true;
    }
  }
  return false;
}

}  // namespace

std::vector<b2Vec2> simplified(std::span<const b2Vec2> path, float tolerance_m, std::size_t most) {
  if (path.empty()) return {};
  // Douglas and Peucker's way, with the worst point first so that it can stop at `most`.
  std::set<std::size_t> kept{0, path.size() - 1};
  while (kept.size() < most) {
    std::size_t worst = 0;
    float worst_m = tolerance_m;
    for (auto from = kept.begin(), to = std::next(from); to != kept.end(); from = to++) {
      for (std::size_t i = *from + 1; i < *to; ++i) {
        const float off_m = Segment{path[*from], path[*to]}.distance_to(path[i]);
        if (off_m > worst_m) std::tie(worst, worst_m) = std::pair(i, off_m);
      }
    }
    if (worst == 0) break;
    kept.insert(worst);
  }
  std::vector<b2Vec2> points;
  points.reserve(kept.size());
  for (const std::size_t i : kept) points.push_back(tidy(path[i]));
  return points;
}

std::vector<b2Vec2> outline_of(std::span<const b2Vec2> path, float tolerance_m) {
  std::vector<b2Vec2> ring = simplified(path, std::max(tolerance_m, 0.02F), Freeform::max_corners);
  if (ring.size() > 3 && b2Distance(ring.front(), ring.back()) < 4 * tolerance_m) ring.pop_back();
  while (drop_smaller_loop(ring)) {
  }
  return ring;
}

}  // namespace salvo
