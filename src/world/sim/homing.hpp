#pragma once

#include <salvo/flight/projectiles.hpp>

namespace salvo {

/// What a shot of a kind locks on to: the prop whose centre is nearest to `point`, terrain apart.
/// Nothing if the kind does not home.
ObstacleId homing_target(const Projectiles& shots, KindId kind, b2Vec2 point);

}  // namespace salvo
