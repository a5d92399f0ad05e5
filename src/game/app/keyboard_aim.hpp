#pragma once

#include <SDL_events.h>

#include <optional>

#include "world/sim/cannon.hpp"

namespace salvo {

/// Aiming with the arrow keys: up and down turn the barrel, left and right set the power. A tap
/// moves one notch, however brief it is, and a held key then sweeps.
class KeyboardAim {
 public:
  void handle(const SDL_KeyboardEvent& key);
  void release_all() { *this = {}; }
  /// The new target, if a key has moved it. `more` is further notches, from a gamepad.
  std::optional<b2Vec2> steer(const Cannon& cannon, b2Vec2 more, float elapsed_s);

 private:
  b2Vec2 tapped_{0, 0};  ///< Notches of power (x) and elevation (y) since the last frame.
  std::array<bool, 4> held_{};
  float held_s_ = 0;
  bool fine_ = false;
};

}  // namespace salvo
