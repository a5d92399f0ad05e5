#pragma once

#include <array>

#include "game/render/palette.hpp"
#include "world/scene/scene.hpp"

namespace salvo {

/// What a backdrop is made of. Heights are shares of the screen's, measured up from the horizon.
struct Scenery {
  struct SkyBand {
    float height;
    Colour colour;
  };
  enum class Skyline : std::uint8_t { peaks, swells, roofs };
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
};

const Scenery& scenery_of(Backdrop backdrop);

}  // namespace salvo
