#pragma once

#include "world/earth/field.hpp"
#include "world/scene/scene.hpp"
#include "world/scene/segment.hpp"

namespace salvo::earth {

/// The ground that a scene starts with.
struct Landscape {
  Field earth;
  Field walls;

  Landscape() = default;
  /// Its static bodies of earth, then each `[[ground]]` in turn. Last, it makes room for the bodies
  /// that start buried.
  Landscape(const Scene& scene, Mesher& mesher);
};

/// A round brush, drawn along a line.
struct Capsule {
  Segment axis;
  float radius_m;

  [[nodiscard]] b2AABB box() const;
  bool operator()(b2Vec2 point) const { return axis.distance_to(point) <= radius_m; }
};

/// A body's shape where it stands, grown by a margin that may be negative.
struct PlacedShape {
  const Shape& shape;
  b2Transform pose;
  float margin_m = 0;

  static PlacedShape of(const BodyDef& body, std::size_t copy, float margin_m = 0);
  [[nodiscard]] b2AABB box() const;
  bool operator()(b2Vec2 point) const;
};

/// It refers to `shape`.
template <class AnyShape>
Stencil stencil_of(const AnyShape& shape) {
  return {shape.box(), shape};
}

/// Whether a scene starts with earth or walls.
bool has_ground_to_dig(const Scene& scene);

}  // namespace salvo::earth
