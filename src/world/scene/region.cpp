#include "world/scene/region.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "flight/geometry/boxes.hpp"
#include "world/scene/segment.hpp"
#include "world/scene/shape.hpp"

namespace salvo {

Region Region::along(std::vector<b2Vec2> points, float width_m) {
  Region region{.points = std::move(points), .stroke_width_m = width_m};
  region.fit_area_to_points();
  return region;
}

float Region::top_at(float x) const {
  if (surface.empty()) return area.upperBound.y;
  const auto last = static_cast<float>(surface.size() - 1);
  const float along =
      last *
      std::clamp((x - area.lowerBound.x) / (area.upperBound.x - area.lowerBound.x), 0.0F, 1.0F);
  // A quadratic B-spline, which rounds each corner and is never steeper than the steps.
  const float nearest = std::round(along);
  const auto at = [&](float step) {
    return surface[static_cast<std::size_t>(std::clamp(nearest + step, 0.0F, last))];
  };
  const float t = along - nearest + 0.5F;
  const float share = std::lerp(std::lerp((at(-1) + at(0)) / 2, at(0), t),
                                std::lerp(at(0), (at(0) + at(1)) / 2, t), t);
  return std::lerp(area.lowerBound.y, area.upperBound.y, share);
}

void Region::fit_area_to_points() {
  area = inflated(box_round(points), stroke_width_m / 2);
}

bool Region::covers(b2Vec2 point, float margin_m) const {
  if (!contains(inflated(area, margin_m), point)) return false;
  // A grain's centre may lie right at a shaped surface.
  if (points.empty()) return point.y <= top_at(point.x) + 2 * margin_m;
  if (is_outline() && encloses(points, point)) return true;
  if (is_outline() && margin_m == 0) return false;
  b2Vec2 from = is_outline() ? points.back() : points.front();
  return std::ranges::any_of(points, [&](b2Vec2 to) {
    return Segment{std::exchange(from, to), to}.distance_to(point) <=
           stroke_width_m / 2 + 2 * margin_m;
  });
}

}  // namespace salvo
