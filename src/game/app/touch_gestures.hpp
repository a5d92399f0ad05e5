#pragma once

#include <SDL_events.h>

#include <array>
#include <cstdint>
#include <optional>

#include "game/render/camera.hpp"

namespace salvo {

/// What the fingers on the world mean. A finger cannot hover, so one alone points while it is down,
/// and acts as it lifts. Two pan and zoom, and do nothing else until both have gone.
class TouchGestures {
 public:
  enum class Meaning : std::uint8_t { nothing, press, move, lift, pinch };

  Meaning take(const SDL_TouchFingerEvent& event, b2Vec2 point, Camera& camera);
  [[nodiscard]] bool is_pointing() const { return is_pointing_; }

 private:
  struct Finger {
    SDL_FingerID id;
    b2Vec2 point;
  };

  std::array<std::optional<Finger>, 2> fingers_;
  bool is_pointing_ = false;
};

}  // namespace salvo
