#pragma once

#include <box2d/b2_common.h>
#include <box2d/b2_math.h>

#include "shot.hpp"

namespace salvo {

/// Box2D's integration of a circle body that touches nothing, operation for operation, so that the
/// results are the same to the bit. Do not simplify the arithmetic: rounding is the point.
class FreeFlight {
 public:
  FreeFlight(const ShotKind& kind, b2Vec2 gravity, b2Vec2 force, float step_s) : step_s_(step_s) {
    const float mass = kind.density * b2_pi * kind.radius_m * kind.radius_m;
    velocity_change_ = (step_s * (1.0F / mass)) * (mass * gravity + force);
  }

  void advance(b2Vec2& position, b2Vec2& velocity) const {
    velocity += velocity_change_;
    const b2Vec2 translation = step_s_ * velocity;
    if (translation.LengthSquared() > b2_maxTranslationSquared) {
      velocity *= b2_maxTranslation / translation.Length();
    }
    position += step_s_ * velocity;
  }

  [[nodiscard]] float step_s() const { return step_s_; }
  [[nodiscard]] b2Vec2 velocity_change() const { return velocity_change_; }

 private:
  float step_s_;
  b2Vec2 velocity_change_{0, 0};
};

}  // namespace salvo
