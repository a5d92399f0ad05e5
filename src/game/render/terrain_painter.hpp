#pragma once

#include <array>
#include <optional>
#include <vector>

#include "game/render/camera.hpp"
#include "game/render/canvas.hpp"
#include "game/render/terrain.hpp"

namespace salvo {

/// Draws a scene's rock as cliffs, walls and girders, and the piers that hold it up.
class TerrainPainter {
 public:
  /// Starts a frame. The terrain is worked out again only when a body has changed.
  void begin(Canvas& canvas, const Camera& camera, const Scene& scene, const b2AABB& stage);
  /// They go behind all else.
  void paint_piers();
  void paint();

 private:
  SDL_Texture* texture_of(Terrain::Make make);
  [[nodiscard]] Colour tint_of(const Terrain::Slab& slab) const;
  void paint_slab(const Terrain::Slab& slab);
  void paint_girder(const Terrain::Slab& slab);
  void paint_face(const Terrain::Face& face);
  void paint_ground(const Terrain::Face& face);

  Canvas* canvas_ = nullptr;
  const Camera* camera_ = nullptr;
  Backdrop backdrop_ = Backdrop::dusk;
  float floor_y_ = 0;
  b2Vec2 gravity_{0, 0};
  std::vector<BodyDef> bodies_;  ///< That the terrain was made from.
  Terrain terrain_;
  std::array<SdlOwned<SDL_Texture>, 2> textures_;  ///< By Terrain::Make.
};

}  // namespace salvo
