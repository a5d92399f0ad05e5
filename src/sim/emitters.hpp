#pragma once

#include <cstdint>

#include "flight/projectiles.hpp"
#include "scene/scene.hpp"
#include "sim/settings.hpp"

namespace salvo {

/// Fires what the scene's emitters owe in tick number `tick`.
///
/// Each shot's place and velocity come from the seed and its own serial number, so a dropped shot
/// does not alter the later ones, and every pool setting is given the same input.
void run_emitters(const Scene& scene, const Settings& settings, std::uint64_t tick,
                  Projectiles& shots);

}  // namespace salvo
