#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "game/render/camera.hpp"
#include "game/render/liquid_layer.hpp"
#include "game/render/sand_layer.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// Draws the grains that are sand or liquid. The others are left to ShotPainter.
class GrainPainter {
 public:
  GrainPainter() { styles_.reserve(32); }
  /// Gives the number of grains that were its to draw, in view or not.
  std::size_t paint(Canvas& canvas, const Camera& camera, const Simulation& simulation,
                    float alpha);
  /// As last painted.
  [[nodiscard]] const LiquidLayer& liquid() const { return liquid_; }

 private:
  struct Style {
    Appearance appearance = Appearance::balls;
    bool is_molten = false;
    b2AABB shows{};  ///< Where on screen its centre must be for any of it to show.
    GrainBrush brush;
  };

  void choose_styles(const Simulation& simulation, const Camera& camera);

  std::vector<Style> styles_;  ///< By kind.
  SandLayer sand_;
  LiquidLayer liquid_;
  LiquidLayer molten_{LiquidLayer::Light::its_own};
};

}  // namespace salvo
