#pragma once

#include <box2d/b2_collision.h>
#include <box2d/b2_fixture.h>
#include <box2d/b2_polygon_shape.h>

#include <optional>
#include <salvo/pool/light_types.hpp>

#include "flight/geometry/boxes.hpp"
#include "flight/geometry/outline.hpp"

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

/// The motion of a body that stays where it is now.
b2Sweep standing_still(const b2Body& body);

/// False only if the sweep surely stays more than `margin_m` away from the shape.
bool may_touch(const Sweep& sweep, const b2Shape& shape, int child, const b2Transform& pose,
               float margin_m);

/// Where Box2D would begin a contact between a bullet on this sweep and a shape on `motion`. It
/// asks Box2D's own tests, so that a shot ends in the same step with a body or without. A sweep
/// that goes from the back of a one-sided edge to its front does not touch it.
std::optional<Touch> first_touch(const Sweep& sweep, const b2Shape& shape, int child,
                                 const b2Sweep& motion);

/// Where a sweep's centre is stopped by a moving shape, in the frame of that shape's body.
struct Stop {
  float fraction;  ///< Of the step.
  b2Vec2 point;
  b2Vec2 normal;
  b2Vec2 from;  ///< The start of the straight piece of the path that led there.
};

/// Follows the centre as a shape on `motion` sees it, where its path is curved and so is taken in
/// pieces. `kept_m` gives the distance to keep, from that at the start of a piece.
std::optional<Stop> first_stop(const Sweep& sweep, const Outline& outline, const b2Sweep& motion,
                               CallbackRef<float(float)> kept_m);

}  // namespace salvo
