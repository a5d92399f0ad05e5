#pragma once

#include <box2d/b2_body.h>
#include <box2d/b2_fixture.h>

#include <vector>

namespace salvo {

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
