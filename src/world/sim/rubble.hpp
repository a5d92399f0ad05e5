#pragma once

#include <salvo/flight/projectiles.hpp>

#include "support/random.hpp"
#include "world/sim/props.hpp"

namespace salvo {

inline constexpr std::size_t most_rubble_per_body = 150;

/// Fires shots of `kind` from within a prop that has broken. Precondition: it still has its shape.
void crumble(const Prop& broken, KindId kind, Random& random, Projectiles& shots);

}  // namespace salvo
