#pragma once

#include <cstdint>

#include "world/scene/scene.hpp"
#include "world/sim/command.hpp"
#include "world/sim/settings.hpp"

namespace salvo {

/// The scene of duel.toml on a landscape that the seed chooses, the same on every system. Its two
/// halves mirror each other but for small bumps. Throws InputError if the file is broken.
Scene make_battlefield(std::uint64_t seed);

/// Who has the first turn on it.
constexpr PlayerId starter_of(std::uint64_t seed) {
  return seed % 2 == 0 ? 1 : 0;
}

/// Those that a match on it is played with.
inline Settings battlefield_settings(const Scene& scene, std::uint64_t seed) {
  return settings_for(scene, {.seed = seed});
}

}  // namespace salvo
