#pragma once

#include <box2d/b2_world.h>

#include <salvo/flight/projectiles.hpp>

#include "world/scene/scene.hpp"
#include "world/sim/kinds.hpp"
#include "world/sim/settings.hpp"

// Memory taken at the start, so that ticks need none. These are estimates: a scene that outgrows
// one allocates and carries on.
namespace salvo {

/// The most that its fills, its emitters and a held trigger can keep in flight.
double peak_shots(const Scene& scene, const Kinds& kinds, const Settings& settings);

/// Box2D has no way to reserve, but it never gives memory back. So this fills an empty world with
/// as much as the scene is likely to hold, and empties it again.
void reserve_world_memory(b2World& world, const Scene& scene, const Settings& settings);

/// The part of that which can be done to a world in use.
void reserve_world_contacts(b2World& world, const Scene& scene, const Settings& settings);

/// Precondition: `shots` has `kinds`.
void reserve_shots(Projectiles& shots, const Scene& scene, const Kinds& kinds,
                   const Settings& settings);

}  // namespace salvo
