#pragma once

#include <optional>

#include "game/ui/game_status.hpp"
#include "game/ui/widgets.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// A sentence on what the pool is doing now: above all, why its counts differ from its size, and
/// why some shots have no body.
Label pool_summary(const Simulation& simulation, const GameStatus& status);
/// The same, but nothing while the pool is only lending and taking back.
std::optional<Label> pool_remark(const Simulation& simulation, const GameStatus& status);

}  // namespace salvo
