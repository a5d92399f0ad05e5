#pragma once

#include <box2d/b2_world.h>

#include <optional>
#include <salvo/flight/projectiles.hpp>
#include <string>

#include "world/scene/scene.hpp"

namespace salvo {

/// Why the scene's fills cannot have the bodies that this mode would give them, if they cannot,
/// with the remedy.
std::optional<std::string> held_fill_fault(const Scene& scene, Flight pool_flight);

/// Fires the shots of the scene's fills, but for places that a prop, a placed shot or an earlier
/// fill takes.
void place_fills(const Scene& scene, Projectiles& shots);

}  // namespace salvo
