#pragma once

#include <vector>

#include "game/render/camera.hpp"
#include "game/render/crowd_layer.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// Draws every visible shot, in less detail as they shrink or crowd: with trail and glow, then as
/// plain balls, then in the crowd layer as discs, streaks and at last single pixels.
class ShotPainter {
 public:
  ShotPainter();
  /// `grains_painted` counts the sand and liquid, which this leaves out.
  void paint(Canvas& canvas, CrowdLayer& crowd, const Camera& camera, const Simulation& simulation,
             float alpha, std::size_t grains_painted);

 private:
  enum class Form : std::uint8_t { ball, disc, dot };
  struct Style {
    Colour colour;
    Form form;
    float radius;  ///< In window units.
    std::uint32_t head_light;
    std::uint32_t tail_light;
  };

  void choose_styles(const Simulation& simulation, const Camera& camera,
                     std::size_t grains_painted);
  void paint_plain(Canvas& canvas, CrowdLayer& crowd, const Camera& camera, const Shot& shot,
                   float alpha);
  void paint_detailed(Canvas& canvas, const Camera& camera, const Simulation& simulation,
                      float alpha) const;

  std::vector<Style> styles_;  ///< By kind.
  std::size_t streak_ = 0;     ///< Pixels behind each dot.
  std::vector<Shot> detailed_;
};

}  // namespace salvo
