#pragma once

#include <array>

#include "game/render/palette.hpp"
#include "world/scene/scene.hpp"

namespace salvo {

/// What lies on top of the ground.
struct Turf {
  Colour top;
  Colour root;
  bool has_blades;
};

/// What a backdrop is made of, and the colours of the ground in front of it. Heights are shares of
/// the screen's, measured up from the horizon.
struct Scenery {
  struct SkyBand {
    float height;
    Colour colour;
  };
  enum class Skyline : std::uint8_t { peaks, swells, roofs };
  /// What stands along the nearer ridges.
  enum class Landmark : std::uint8_t { pines, cacti, cranes, chimneys };
  struct Ridge {
    Skyline skyline;
    float base;
    float relief;
    float peaks_per_height;
    float parallax;  ///< How fast it slides, where the world's own speed is 1.
    Colour crest;
    Colour foot;
  };
  struct Sun {
    b2Vec2 place;  ///< A share of the screen's width, and a height.
    float radius;
    Colour disc;
    Colour glow;
  };

  std::array<SkyBand, 5> sky;   ///< From the horizon up.
  std::array<Ridge, 3> ridges;  ///< From the back.
  Sun sun;
  int stars;
  Landmark landmark;
  Turf turf;
  // Multiplied by their textures:
  Colour rock;
  Colour wall;
  Colour girder;
  Colour pier;  ///< Dim, so that nobody takes one for something to hit.
};

const Scenery& scenery_of(Backdrop backdrop);

}  // namespace salvo
