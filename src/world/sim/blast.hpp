#pragma once

#include <box2d/b2_world.h>

#include <array>
#include <span>

#include "world/scene/scene.hpp"

namespace salvo {

struct RayHit {
  b2Body* body;
  b2Vec2 point;
  float fraction;
};

/// The first prop that a ray meets, of those whose fixtures count.
std::optional<RayHit> first_prop_along(
    const b2World& world, b2Vec2 from, b2Vec2 to,
    CallbackRef<bool(b2Fixture&)> counts = [](b2Fixture&) { return true; });

/// Where one ray of a blast landed.
struct BlastHit {
  b2Body* body;
  b2Vec2 point;
  b2Vec2 impulse;
};

/// Close enough together that at 7 m none but the slimmest body slips between two.
inline constexpr std::size_t blast_rays = 128;

/// Sends rays out from `centre`, each with its share of the power, weakening toward the blast's
/// radius. A ray stops at the first prop that it meets, so walls shield what is behind them.
std::span<const BlastHit> cast_blast(const b2World& world, b2Vec2 centre, const BlastDef& blast,
                                     std::array<BlastHit, blast_rays>& hits);

}  // namespace salvo
