#pragma once

#include "game/ui/widgets.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// A sentence on what the pool is doing now: above all, why some shots have no body.
Label pool_summary(const Simulation& simulation);

}  // namespace salvo
