#pragma once

#include <optional>

#include "game/render/camera.hpp"
#include "world/sim/cannon.hpp"

namespace salvo {

/// Aiming at what is under the pointer. While the camera follows the action by itself, a pointer
/// that is still keeps the aim that it had, so that two clicks fire the same shot.
class PointerAim {
 public:
  void point_at(b2Vec2 screen_point) { pointer_ = screen_point; }
  /// Until the next point_at().
  void let_go() { *this = {}; }

  /// Where the cannon should aim now.
  std::optional<b2Vec2> target(const Cannon& cannon, const Camera& camera);

 private:
  struct Taken {
    b2Vec2 pointer;
    b2Vec2 target;
    b2Vec2 cannon;  ///< It may ride on a vehicle, and the aim goes along.
    PlayerId player;
  };

  std::optional<b2Vec2> pointer_;
  std::optional<Taken> taken_;
};

}  // namespace salvo
