#pragma once

#include <SDL_events.h>

#include <array>
#include <optional>

#include "game/render/camera.hpp"

namespace salvo {

/// What fingers mean. A finger cannot hover, so one aims while it is down and fires as it lifts, or
/// keeps firing if it is held still from the start. Two pan and zoom, and fire nothing.
///
/// SDL also reports the first finger as the mouse, which is where aiming gets its positions.
class TouchGestures {
 public:
  void begin_aiming(b2Vec2 point) { aim_ = {point}; }
  [[nodiscard]] bool is_aiming() const { return aim_.has_value(); }
  /// Call once a frame.
  [[nodiscard]] bool is_held_still(b2Vec2 point, float elapsed_s);
  /// Whether the finger was aiming.
  [[nodiscard]] bool lift();
  /// Takes every finger's events. True while two are moving the camera.
  bool pinch(const SDL_TouchFingerEvent& event, Camera& camera);

 private:
  struct Aiming {
    b2Vec2 start;
    float held_s = 0;
    bool has_moved = false;
  };
  struct Finger {
    SDL_FingerID id;
    b2Vec2 point;
  };

  std::optional<Aiming> aim_;
  std::array<std::optional<Finger>, 2> fingers_;
};

}  // namespace salvo
