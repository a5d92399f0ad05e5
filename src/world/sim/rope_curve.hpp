#pragma once

#include <box2d/b2_math.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace salvo {

using RopeCurve = std::array<b2Vec2, 13>;

/// Where a rope is drawn, and so where it can be cut. A slack one hangs in a parabola of about its
/// own length.
inline RopeCurve rope_curve(b2Vec2 from, b2Vec2 to, float length_m) {
  const float span_m = b2Distance(from, to);
  const float sag_m = 0.45F * std::sqrt(std::max(length_m * length_m - span_m * span_m, 0.0F));
  RopeCurve points{};
  for (std::size_t i = 0; i < points.size(); ++i) {
    const float share = static_cast<float>(i) / (points.size() - 1);
    points.at(i) = from + share * (to - from) - b2Vec2(0, 4 * sag_m * share * (1 - share));
  }
  return points;
}

}  // namespace salvo
