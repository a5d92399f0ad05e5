#pragma once

#include <array>
#include <salvo/flight/shot.hpp>

#include "game/render/camera.hpp"
#include "game/render/canvas.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// Where to draw a shot `alpha` of the way through the last tick.
inline b2Vec2 drawn_position(const Shot& shot, float alpha) {
  return shot.previous_position + alpha * (shot.position - shot.previous_position);
}

/// From the drawn position backwards.
using Trail = std::array<b2Vec2, 6>;

/// The last 16 ticks of a shot's path, but no further back than its muzzle or last bounce.
///
/// Free flight can be run backwards, so a trail needs no history. That costs no memory for each
/// shot, and a reused body cannot inherit a streak from its last life.
Trail trail_of(const Shot& shot, float alpha, const Simulation& simulation);

/// `radius` is that of the shot, in window units.
void paint_trail(Canvas& canvas, const Camera& camera, const Trail& trail, float radius,
                 Colour colour);

}  // namespace salvo
