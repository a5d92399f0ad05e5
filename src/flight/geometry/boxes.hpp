#pragma once

#include <box2d/b2_collision.h>

#include <cmath>
#include <optional>

namespace salvo {

/// No less than its length, and quicker to work out.
inline float taxicab_length(b2Vec2 vector) {
  return std::abs(vector.x) + std::abs(vector.y);
}

/// From any two opposite corners.
inline b2AABB box_between(b2Vec2 a, b2Vec2 b) {
  return {b2Min(a, b), b2Max(a, b)};
}

inline b2AABB inflated(const b2AABB& box, float margin_m) {
  const b2Vec2 margin(margin_m, margin_m);
  return {box.lowerBound - margin, box.upperBound + margin};
}

/// Grows a box that may have nothing in it yet.
inline void include(std::optional<b2AABB>& whole, const b2AABB& part) {
  if (!whole) whole = part;
  whole->Combine(part);
}

/// It is not valid if they do not overlap.
inline b2AABB overlap_of(const b2AABB& a, const b2AABB& b) {
  return {b2Max(a.lowerBound, b.lowerBound), b2Min(a.upperBound, b.upperBound)};
}

inline bool contains(const b2AABB& box, b2Vec2 point) {
  return point.x >= box.lowerBound.x && point.x <= box.upperBound.x &&
         point.y >= box.lowerBound.y && point.y <= box.upperBound.y;
}

}  // namespace salvo
