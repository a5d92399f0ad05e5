#pragma once

#include <box2d/b2_body.h>

#include <cstdint>

#include "policies.hpp"

namespace salvo {

/// Where reserved bodies wait: a square that grows right and down from `corner`, a place a slot.
struct ParkingLot {
  /// Wide enough that the fattened broad-phase boxes of neighbours do not overlap.
  static constexpr float spacing_m = 0.5F;
  static constexpr float body_radius_m = 0.1F;

  b2Vec2 corner{0, -1000};

  [[nodiscard]] b2Vec2 place(std::uint32_t slot, Strategy strategy) const;
};

/// Takes a body out of play: no joints, no collisions, no motion, and standing at `place`.
/// Precondition: the world is not stepping.
void park_body(b2Body& body, Strategy strategy, b2Vec2 place);

}  // namespace salvo
