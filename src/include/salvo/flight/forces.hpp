#pragma once

#include <box2d/b2_collision.h>

#include <cmath>
#include <vector>

namespace salvo {

/// Pulls as a planet does: by the inverse square of the distance, and less and less inside it.
struct GravityWell {
  b2Vec2 centre{0, 0};
  float radius_m = 1;        ///< Above zero.
  float pull_m_s2 = 10;      ///< At `radius_m`, where it is strongest. A negative one pushes away.
  float range_m = INFINITY;  ///< From the centre.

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

  /// The acceleration that the wells give.
  [[nodiscard]] b2Vec2 pull_at(b2Vec2 point) const;
  [[nodiscard]] bool empty() const { return wells.empty() && winds.empty(); }
  bool operator==(const Fields&) const = default;
};

/// The wind and the fields that are in force. They act on shots alone, and this gives their values
/// for applying them to the caller's own bodies.
class Forces {
 public:
  /// That which blows everywhere, in newtons for each metre of a shot's width.
  [[nodiscard]] b2Vec2 wind() const { return wind_; }
  [[nodiscard]] const Fields& fields() const { return fields_; }
  [[nodiscard]] b2Vec2 pull_at(b2Vec2 point) const { return fields_.pull_at(point); }
  /// The wind everywhere, and that of the zones.
  [[nodiscard]] b2Vec2 wind_at(b2Vec2 point) const;

 private:
  friend class ShotForces;

  b2Vec2 wind_{0, 0};
  Fields fields_;
};

}  // namespace salvo
