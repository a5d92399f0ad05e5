// How two things that touch behave, by Box2D's own rules, so that bulk and held shots agree.
#pragma once

#include <box2d/b2_contact.h>

#include <algorithm>

#include "../shot.hpp"

namespace salvo {

/// A shot that was already touching something reports no slower impact. Slower ones still bounce,
/// unlike Box2D's, unless gravity would end the bounce within a few steps.
inline constexpr float impact_speed_m_s = 1;

/// The least that bounces, given what a shot at rest may gain in a few steps.
inline float bounce_speed(const ShotKind& kind, float resting_speed_m_s) {
  return std::max(kind.bounce_threshold_m_s.value_or(0), resting_speed_m_s);
}

struct ContactLaw {
  ContactLaw(const ShotKind& kind, const b2Fixture& fixture)
      : friction(b2MixFriction(kind.friction, fixture.GetFriction())),
        restitution(kind.liquid ? 0
                                : b2MixRestitution(kind.restitution, fixture.GetRestitution())) {}

  float friction;
  float restitution;
};

/// To the right, where the normal points up.
inline b2Vec2 tangent_of(b2Vec2 normal) {
  return {normal.y, -normal.x};
}

/// An impulse at a disc's rim moves the rim by this many times as much again through spin as it
/// moves the centre.
inline constexpr float rim_response = 2;

}  // namespace salvo
