#pragma once

#include <cstdint>

#include "game/render/canvas.hpp"
#include "game/render/placement.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// How a sentry looks just now.
struct Expression {
  enum class Mood : std::uint8_t { calm, blinking, alarmed, flinching, smug };

  b2Vec2 gaze{-1, 0};  ///< A unit direction on screen.
  Mood mood = Mood::calm;
  bool has_gun = false;
};

/// It watches the latest shot, or else the cannon, and flinches as a shot comes near.
Expression expression_of(std::size_t prop, const Simulation& simulation);

/// The face and the hat, over its body. Each `index` has its own.
void paint_sentry(Canvas& canvas, const Placement& body, const BodyDef& def, Colour ink,
                  const Expression& expression, std::uint64_t index);

}  // namespace salvo
