#pragma once

#include <box2d/b2_body.h>
#include <box2d/b2_fixture.h>

#include <cstdint>
#include <salvo/pool/body_pool.hpp>
#include <vector>

namespace salvo {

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

/// Takes a body out of play: no joints, no collisions, no motion, and standing at `place`.
/// Precondition: the world is not stepping.
void park_body(b2Body& body, Strategy strategy, b2Vec2 place);

/// The settings of a body and its fixtures as a factory left them: all that Box2D has a setter for,
/// apart from pose and motion.
class BodySnapshot {
 public:
  BodySnapshot() = default;
  explicit BodySnapshot(b2Body& body);

  /// Precondition: it is the same body, with the same fixtures, and the world is not stepping.
  void restore(b2Body& body) const;

 private:
  b2BodyDef body_;
  b2MassData mass_{};
  std::vector<b2FixtureDef> fixtures_;
};

}  // namespace salvo
