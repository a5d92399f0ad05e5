#pragma once

#include <cstdint>

#include "session/session.hpp"

namespace salvo {

inline constexpr std::uint64_t demo_ticks = std::uint64_t{10} * ticks_per_second;

/// Plays in the player's place: sweeps the aim across the stage, firing in bursts. Call before each
/// tick.
void play_demo(Session& session);

}  // namespace salvo
