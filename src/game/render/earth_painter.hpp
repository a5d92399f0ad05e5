#pragma once

#include <optional>
#include <vector>

#include "game/render/camera.hpp"
#include "game/render/canvas.hpp"
#include "game/render/looks.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// Draws earth and walls from their meshes: the strata, and then a crust along the surface.
class EarthPainter {
 public:
  /// Starts a frame.
  void begin(Canvas& canvas, const Camera& camera, const Scene& scene, const b2AABB& stage);
  /// The far side of what has been dug. It goes behind all that is in play.
  void paint_hollows(const earth::Landscape& landscape);
  void paint(const earth::Landscape& landscape);
  /// Its clods and bores too.
  void paint(const Simulation& simulation, float alpha);

  /// The ground that a scene would start with. It is made again only when that has changed.
  const earth::Landscape& landscape_of(const Scene& scene);

 private:
  /// From a field's coordinates to the world's.
  struct Frame {
    b2Transform pose{{0, 0}, b2Rot(0)};
    b2Vec2 origin{0, 0};
  };

  [[nodiscard]] b2Vec2 in_world(const Frame& frame, const earth::Tile& tile,
                                earth::Point point) const;
  SDL_Texture* strata();
  void paint_pieces(const Frame& frame, const earth::Tile& tile,
                    std::span<const earth::Piece> pieces, SDL_Texture* texture, Colour tint);
  void paint_crust(const Frame& frame, const earth::Tile& tile);
  void paint_turf(const Frame& frame, const earth::Tile& tile, const earth::Rim& rim);

  Canvas* canvas_ = nullptr;
  const Camera* camera_ = nullptr;
  const Scene* scene_ = nullptr;
  float stage_floor_m_ = 0;
  Look look_{};

  SdlOwned<SDL_Texture> strata_;
  std::uint32_t strata_colour_ = 0;

  // For the editor:
  earth::Landscape built_;
  std::vector<BodyDef> built_bodies_;
  std::vector<GroundDef> built_grounds_;
};

}  // namespace salvo
