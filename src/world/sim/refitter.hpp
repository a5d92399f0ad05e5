#pragma once

#include <box2d/b2_contact.h>
#include <box2d/b2_polygon_shape.h>

#include <vector>

#include "world/earth/tile.hpp"
#include "world/sim/machines.hpp"

namespace salvo {

/// Gives a body the pieces of a mesh as its fixtures, so that what rests on it hardly notices.
///
/// It keeps the fixtures that have not changed. Box2D forgets the contacts of the others, and a
/// tower that lost the impulses under it for one step would sway for many seconds. So those are
/// handed on to the contacts that take their place.
class Refitter {
 public:
  /// Keeps the reference.
  explicit Refitter(Machines& machines) : machines_(machines) {}
  void reserve();

  /// For the next fit(). `offset` is where the tile's origin is in the body's frame.
  void add(const earth::Tile& tile, b2Vec2 offset);
  /// Of what has been added, about the body's origin.
  [[nodiscard]] b2Vec2 half_size() const;
  /// `prop_at` says whose friction, bounciness and filter a piece at a place in the world has. True
  /// if anything changed.
  bool fit(b2Body& body, CallbackRef<const Prop&(b2Vec2)> prop_at);

  /// From Box2D's PreSolve, for a contact that has only just begun.
  void warm_start(b2Contact& contact) const;
  void after_step() { carried_.clear(); }

 private:
  struct Carried {
    const b2Body* other;
    b2Vec2 point;
    float normal_impulse;
    float tangent_impulse;
  };

  void carry_impulses_of(b2Fixture& fixture);

  Machines& machines_;
  std::vector<b2PolygonShape> polygons_;
  std::vector<Carried> carried_;
};

}  // namespace salvo
