#pragma once

#include <salvo/flight/projectiles.hpp>

#include "world/scene/scene.hpp"

// How a scene's kinds of projectile become the library's.
namespace salvo {

/// Whether one of its weapons fires this kind, or bursts into it. Precondition: there is a cannon.
bool is_the_cannons(const Scene& scene, std::size_t kind);

/// Adds those of the scene's kinds that are numbered `first` and up. The player's shots hit the
/// ones that are grains in the flight now in force.
void add_kinds(const Scene& scene, KindId first, Projectiles& shots);

/// Puts the pool in `flight`, and each kind in the mode that follows from that. The kinds of fills
/// that are too large to have bodies stay in bulk.
void set_flights(const Scene& scene, Flight flight, Projectiles& shots);

}  // namespace salvo
