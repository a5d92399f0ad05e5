#pragma once

#include <array>

#include "game/render/camera.hpp"
#include "game/render/firelight.hpp"
#include "game/render/pixel_field.hpp"
#include "game/render/streamed_image.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// Draws charring, flames, steam and the light of it all. Each flame adds a bump to a field of
/// heat, whose colour goes from red through yellow to white, so that flames run together as real
/// ones do.
///
/// It keeps nothing from frame to frame: a tongue's shape comes from the time, and so runs
/// backwards with it.
class FirePainter {
 public:
  FirePainter();
  /// Flames are drawn behind the bodies, and then thinly in front, so that what burns can be seen.
  void paint_behind(Canvas& canvas, const Camera& camera, const Simulation& simulation,
                    float alpha);
  void paint_in_front(Canvas& canvas, const Camera& camera, const Simulation& simulation,
                      float alpha);

 private:
  /// What is the same for all flames in a frame.
  struct Air {
    const Camera& camera;
    const Forces& forces;
    b2Vec2 up;
    float time_s;
  };

  void add_fuel(const Air& air, const Simulation& simulation, float alpha);
  void add_shots(Canvas& canvas, const Air& air, const Simulation& simulation, KindId kind,
                 float alpha);
  /// Those that stand on a burning spot. `seed` tells it from its neighbours.
  void add_tongues(const Air& air, b2Vec2 place, float size_m, std::uint64_t seed);
  void add_bump(const Camera& camera, b2Vec2 place, b2Vec2 reach_m, float weight);
  PixelBox paint_row(int y, std::uint32_t* out) const;

  PixelField heat_;
  StreamedImage image_;
  Firelight light_;
  std::array<std::uint32_t, 256> colours_{};  ///< By heat, as ARGB.
  float pixels_left_ = 0;                     ///< That bumps may still cover in this frame.
};

}  // namespace salvo
