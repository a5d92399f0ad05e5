#pragma once

#include <vector>

#include "render/camera.hpp"
#include "render/crowd_layer.hpp"
#include "render/trail.hpp"
#include "sim/simulation.hpp"

namespace salvo {

/// Draws every visible shot, in less detail as they shrink or crowd: with trail and glow, then as
/// plain balls, then as streaks and at last single pixels in the crowd layer.
class ShotPainter {
 public:
  ShotPainter();
  void paint(Canvas& canvas, CrowdLayer& crowd, const Camera& camera, const Simulation& simulation,
             float alpha);

 private:
  struct Style {
    Colour colour;
    float radius;  ///< In window units.
    bool in_crowd;
    std::uint32_t head_light;
    std::uint32_t tail_light;
    b2Vec2 acceleration;
  };

  void choose_styles(const Simulation& simulation, float scale);
  void paint_detailed(Canvas& canvas, const Camera& camera, float alpha) const;

  std::vector<Style> styles_;  ///< By kind.
  std::vector<Shot> detailed_;
};

inline constexpr float trail_ticks = 16;

/// `radius` is that of the shot, in window units.
void paint_trail(Canvas& canvas, const Camera& camera, const Trail& trail, float radius,
                 Colour colour);

}  // namespace salvo
