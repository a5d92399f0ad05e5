#pragma once

#include <box2d/b2_world.h>

#include <array>

#include "game/render/camera.hpp"
#include "game/render/canvas.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// The marks that blasts leave on the ground below them. The newest take the place of the oldest.
class Scorches {
 public:
  void add(b2Vec2 blast, float radius_m, const Simulation& simulation);
  void paint(Canvas& canvas, const Camera& camera) const;

 private:
  /// Points along the ground, and how deeply it is burnt at each.
  struct Mark {
    static constexpr std::size_t points = 9;

    std::array<b2Vec2, points> surface;
    std::array<float, points> depth_m;
  };

  std::array<Mark, 32> marks_{};
  std::size_t added_ = 0;
};

}  // namespace salvo
