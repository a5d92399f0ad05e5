#pragma once

#include "game/editor/selection.hpp"

namespace salvo {

/// To the millimetre, so that a saved file has no tails of digits.
float tidy(float length_m);
b2Vec2 tidy(b2Vec2 point);

/// Mirrors from left to right about the pivot, then scales and turns about it, then shifts.
struct Motion {
  b2Vec2 pivot{0, 0};
  b2Vec2 scale{1, 1};
  float turn_deg = 0;
  b2Vec2 shift{0, 0};
  bool mirrors = false;

  [[nodiscard]] b2Vec2 applied_to(b2Vec2 point) const;
  [[nodiscard]] float heading(float angle_deg) const;
};

/// Joints and the cannon go with the bodies that they are fixed to, and stay fixed to them. Moved
/// by themselves, they take hold of what they are put on.
void move_items(Scene& scene, const Selection& selection, const Motion& motion);

/// Widens the frame, if it would leave out any of these. The ground may run on past it.
void keep_in_frame(Scene& scene, const Selection& items);

}  // namespace salvo
