#pragma once

#include <cstdint>

namespace salvo {

/// What the player is playing with.
enum class Device : std::uint8_t { mouse, touch, gamepad };

/// How large the panels are made.
struct Fit {
  float scale = 1;
  bool for_fingers = false;  ///< Text is then at least 12 px at scale 1, and targets 40 px.

  bool operator==(const Fit&) const = default;
};

}  // namespace salvo
