#pragma once

#include <box2d/b2_collision.h>

#include <cstddef>
#include <vector>

#include "world/scene/machine_defs.hpp"

namespace salvo {

/// The part of the world that a fill or a piece of ground takes: an area, perhaps with a shaped
/// top, or a stroke of a brush, or what is inside an outline.
struct Region {
  static constexpr std::size_t max_points = 100;

  b2AABB area{};
  /// Shares of the area's height at even steps from its left to its right, or none to fill it all.
  std::vector<float> surface = {};
  /// Of a stroke or an outline. If there are any, `area` is only the box round it.
  std::vector<b2Vec2> points = {};
  float stroke_width_m = 0;  ///< Zero for an outline.

  /// With a width of zero, what is inside the points. Precondition: there are some.
  static Region along(std::vector<b2Vec2> points, float width_m);

  [[nodiscard]] bool is_stroke() const { return !points.empty() && stroke_width_m > 0; }
  [[nodiscard]] bool is_outline() const { return !points.empty() && stroke_width_m == 0; }
  /// Precondition: it has points.
  void fit_area_to_points();
  /// Whether a point is in it, or is too near for a grain that rests `margin_m` from a wall.
  [[nodiscard]] bool covers(b2Vec2 point, float margin_m) const;
  /// The y up to which an area goes at `x`: `surface`, with its corners rounded.
  [[nodiscard]] float top_at(float x) const;

  bool operator==(const Region&) const = default;
};

}  // namespace salvo
