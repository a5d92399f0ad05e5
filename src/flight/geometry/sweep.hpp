#pragma once

#include <box2d/b2_collision.h>
#include <box2d/b2_fixture.h>
#include <box2d/b2_polygon_shape.h>

#include <optional>

#include "flight/geometry/boxes.hpp"

namespace salvo {

/// A circle moving in a straight line for one step.
struct Sweep {
  b2Vec2 from;
  b2Vec2 to;
  float radius_m;

  [[nodiscard]] b2Vec2 at(float fraction) const { return (1 - fraction) * from + fraction * to; }
  [[nodiscard]] b2AABB box() const { return inflated(box_between(from, to), radius_m); }
};

struct Touch {
  float fraction;  ///< Of the step, 0 to 1.
  b2Vec2 point;
  b2Vec2 normal;  ///< Out of the shape.
};

inline bool is_solid(const b2Shape& shape) {
  return shape.GetType() == b2Shape::e_polygon || shape.GetType() == b2Shape::e_circle;
}

/// A chain, or an edge that has only a front.
bool is_one_sided(const b2Shape& shape);

/// An edge, or one link of a chain, as a polygon with two faces and no inside.
b2PolygonShape flat_polygon(const b2Shape& edge_or_chain, int child);

/// The motion of a body that stays where it is now.
b2Sweep standing_still(const b2Body& body);

/// False only if the sweep surely stays more than `margin_m` away from the shape.
bool may_touch(const Sweep& sweep, const b2Shape& shape, int child, const b2Transform& pose,
               float margin_m);

/// Where Box2D would begin a contact between a bullet on this sweep and a shape on `motion`. A
/// sweep that goes from the back of a one-sided edge to its front does not touch it.
std::optional<Touch> first_touch(const Sweep& sweep, const b2Shape& shape, int child,
                                 const b2Sweep& motion);

/// Where the sweep's centre line enters a shape on `motion`, if it starts outside, or crosses an
/// edge from a side that stops it. The point is up to a radius before that, and like the normal is
/// given at the end of the motion.
std::optional<Touch> breach(const Sweep& sweep, const b2Shape& shape, int child,
                            const b2Sweep& motion);
}  // namespace salvo
