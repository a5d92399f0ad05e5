#pragma once

#include <optional>
#include <vector>

#include "world/sim/simulation.hpp"

namespace salvo {

/// The point to aim at, from the cannon, for a weapon's shot to pass through `target` after
/// `flight_s` in a steady wind, if nothing is in its way. Nothing if the weapon is too weak or too
/// strong for that.
std::optional<b2Vec2> aim_to_reach(const Simulation& simulation, const WeaponDef& weapon,
                                   b2Vec2 target, float flight_s, float wind);

/// Where a shot first touches something, sand included, and the way that it is going.
struct Landing {
  b2Vec2 point;
  b2Vec2 direction;
};

/// For the middle of a round. Nothing if it touches nothing. `path` is scratch.
std::optional<Landing> predict_landing(const Simulation& simulation, const WeaponDef& weapon,
                                       b2Vec2 aim_m, std::vector<b2Vec2>& path);

/// The y of the first ground or body below a point, through any liquid and through the tank of
/// `ignored`. It looks 25 m down.
float ground_below(const Simulation& simulation, b2Vec2 point, PlayerId ignored);

}  // namespace salvo
