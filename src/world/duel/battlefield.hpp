#pragma once

#include <cstdint>

#include "world/scene/scene.hpp"
#include "world/sim/settings.hpp"

namespace salvo {

/// The scene of duel.toml on a landscape that the seed chooses, the same on every system. Its two
/// halves mirror each other but for small bumps, and odd seeds let the first player start. Throws
/// InputError if the file is broken.
Scene make_battlefield(std::uint64_t seed);

/// Those that a match on it is played with.
inline Settings battlefield_settings(const Scene& scene, std::uint64_t seed) {
  return settings_for(scene, {.seed = seed});
}

}  // namespace salvo
