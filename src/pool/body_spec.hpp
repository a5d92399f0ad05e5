#pragma once

#include <box2d/b2_body.h>
#include <box2d/b2_fixture.h>

#include <cstdint>
#include <memory>

namespace salvo {

/// Everything about a pooled body that its borrower chooses.
struct BodySpec {
  b2Vec2 position{0, 0};
  float angle_rad = 0;
  b2Vec2 velocity{0, 0};
  float spin_rad_s = 0;
  /// For the body and for a circle's fixture. Zero leaves a factory's body with the factory's.
  std::uintptr_t user_data = 0;

  // The rest describe the pool's own circles. A factory's bodies keep what the factory gave them.
  float radius_m = 0.1F;
  float density = 1;  ///< kg/m².
  float friction = 0.2F;
  float restitution = 0;
  b2Filter filter{};
  /// Sweep against moving bodies too, not only against static ones.
  bool bullet = true;
  float linear_damping = 0;  ///< Per second.
  float gravity_scale = 1;
  float angular_damping = 0;  ///< Per second.
  /// A slower impact does not bounce. In m/s.
  float restitution_threshold = 1 * b2_lengthUnitsPerMeter;
};

/// Destroys a body and its joints. The world's destruction listener is not called.
struct BodyDeleter {
  void operator()(b2Body* body) const;
};
/// Must not outlive its world.
using OwnedBody = std::unique_ptr<b2Body, BodyDeleter>;

/// A new dynamic circle. Precondition here and below: the world is not stepping.
OwnedBody create_circle(b2World& world, const BodySpec& spec, bool enabled);

/// Gives a parked circle the settings that create_circle() would, whatever its last borrower did to
/// it, short of adding or removing fixtures.
void dress_circle(b2Body& body, const BodySpec& spec);

/// Puts a parked body into play with the pose, motion and user data of `spec`.
void launch_body(b2Body& body, const BodySpec& spec);

/// Each takes all from `def` but shape, pose and motion. Do the fixtures first: the body's mass is
/// computed from them.
void apply_settings(b2Fixture& fixture, const b2FixtureDef& def);
void apply_settings(b2Body& body, const b2BodyDef& def);

}  // namespace salvo
