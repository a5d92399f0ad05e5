#pragma once

#include <box2d/b2_collision.h>

#include <limits>
#include <vector>

namespace salvo {

/// Pulls as a planet does: by the inverse square of the distance, and less and less inside it.
struct GravityWell {
  b2Vec2 centre{0, 0};
  float radius_m = 1;    ///< Above zero.
  float pull_m_s2 = 10;  ///< At `radius_m`, where it is strongest. A negative one pushes away.
  float range_m = std::numeric_limits<float>::infinity();  ///< From the centre.

  bool operator==(const GravityWell&) const = default;
};

/// Wind that blows only in a box, on top of any other.
struct WindZone {
  b2AABB area{{0, 0}, {0, 0}};
  b2Vec2 wind{0, 0};  ///< In newtons for each metre of a shot's width.

  bool operator==(const WindZone& other) const {
    return area.lowerBound == other.area.lowerBound && area.upperBound == other.area.upperBound &&
           wind == other.wind;
  }
};

/// Forces that depend on where a shot is. Each one costs every shot a little in every step.
struct Fields {
  std::vector<GravityWell> wells = {};  ///< Scaled by a kind's `gravity_scale`.
  std::vector<WindZone> winds = {};

  [[nodiscard]] bool empty() const { return wells.empty() && winds.empty(); }
  bool operator==(const Fields&) const = default;
};

/// The acceleration that wells give at a point.
b2Vec2 pull_at(const Fields& fields, b2Vec2 point);

}  // namespace salvo
