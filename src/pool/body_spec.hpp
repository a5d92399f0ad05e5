#pragma once

#include <box2d/b2_body.h>
#include <box2d/b2_fixture.h>

#include <memory>

namespace salvo {

/// Everything about a pooled circle body that its borrower chooses.
struct BodySpec {
  b2Vec2 position{0, 0};
  float angle_rad = 0;
  b2Vec2 velocity{0, 0};
  float spin_rad_s = 0;
  float radius_m = 0.1F;
  float density = 1;  ///< kg/m².
  float friction = 0.2F;
  float restitution = 0;
  b2Filter filter{};
  /// Sweep against moving bodies too, not only against static ones.
  bool bullet = true;
};

struct BodyDeleter {
  void operator()(b2Body* body) const;
};
/// Must not outlive its world.
using OwnedBody = std::unique_ptr<b2Body, BodyDeleter>;

/// A new dynamic body. Precondition here and below: the world is not stepping.
OwnedBody create_body(b2World& world, const BodySpec& spec, bool enabled);

/// Makes a parked body behave as create_body(world, spec, true) would, whatever its last borrower
/// did to it, short of adding or removing fixtures.
void dress_body(b2Body& body, const BodySpec& spec);

}  // namespace salvo
