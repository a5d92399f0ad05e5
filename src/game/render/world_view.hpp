#pragma once

#include <vector>

#include "game/render/earth_painter.hpp"
#include "game/render/effects.hpp"
#include "game/render/fire_painter.hpp"
#include "game/render/grain_painter.hpp"
#include "game/render/shot_painter.hpp"
#include "game/render/shot_paths.hpp"
#include "game/render/terrain_painter.hpp"

namespace salvo {

/// Draws everything but the overlay, back to front.
class WorldView {
 public:
  explicit WorldView(SDL_Renderer& renderer) : canvas_(renderer) { preview_path_.reserve(2048); }

  struct Options {
    float alpha = 1;        ///< How far through the last tick to show things, 0 to 1.
    float pixel_ratio = 1;  ///< Pixels for each window unit.
    bool preview = false;
    const ShotPath* ghost = nullptr;
  };
  void paint(const Simulation& simulation, const Camera& camera, const Effects& effects,
             const Options& options);

  /// For edit mode.
  void paint_built(const Scene& scene, const b2AABB& stage, const Camera& camera,
                   float pixel_ratio);

 private:
  Canvas canvas_;
  CrowdLayer crowd_;
  EarthPainter earth_;
  TerrainPainter terrain_;
  GrainPainter grains_;
  FirePainter fire_;
  ShotPainter shots_;
  std::vector<b2Vec2> preview_path_;
};

}  // namespace salvo
