#include "game/render/landmarks.hpp"

#include <array>

namespace salvo {
namespace {

/// Draws in shares of a landmark's height, with y up from its foot.
struct Sketch {
  Canvas& canvas;
  b2Vec2 foot;
  b2Vec2 scale;
  Colour colour;

  [[nodiscard]] b2Vec2 at(float x, float y) const {
    return foot + b2Vec2(scale.x * x, -scale.y * y);
  }
  void line(b2Vec2 from, b2Vec2 to, float width) const {
    canvas.line(at(from.x, from.y), at(to.x, to.y), width * scale.y, colour);
  }
  void taper(float x, Range heights, Range half_widths) const {
    canvas.polygon(
        std::array{at(x - half_widths.low, heights.low), at(x + half_widths.low, heights.low),
                   at(x + half_widths.high, heights.high), at(x - half_widths.high, heights.high)},
        colour, colour);
  }
};

void sketch_pine(const Sketch& sketch) {
  for (const float tier : {-0.1F, 0.25F, 0.55F})
    sketch.taper(0, {tier, tier + 0.5F}, {0.25F - 0.2F * tier, 0.005F});
}

void sketch_cactus(const Sketch& sketch) {
  sketch.line({0, -0.2F}, {0, 0.8F}, 0.11F);
  for (const b2Vec2 elbow : {b2Vec2(-0.19F, 0.3F), b2Vec2(0.19F, 0.44F)}) {
    sketch.line({0, elbow.y - 0.03F}, elbow, 0.07F);
    sketch.line(elbow - b2Vec2(0, 0.03F), elbow + b2Vec2(0, 0.24F), 0.08F);
  }
}

void sketch_crane(const Sketch& sketch) {
  for (const float x : {-0.25F, 0.25F}) sketch.line({x, -0.3F}, {0.4F * x, 1.3F}, 0.06F);
  sketch.line({-0.2F, 0.5F}, {0.2F, 0.5F}, 0.04F);
  sketch.line({-0.55F, 1.3F}, {1.3F, 1.3F}, 0.07F);
  sketch.line({0, 1.3F}, {0, 1.75F}, 0.05F);
  for (const float x : {-0.5F, 1.1F}) sketch.line({0, 1.75F}, {x, 1.3F}, 0.02F);
  sketch.line({0.95F, 1.3F}, {0.95F, 0.8F}, 0.02F);
  sketch.taper(0.95F, {0.62F, 0.8F}, {0.18F, 0.18F});
}

void sketch_chimney(const Sketch& sketch, Random& random) {
  sketch.taper(0, {-0.3F, 1.7F}, {0.14F, 0.08F});
  sketch.taper(0, {1.6F, 1.7F}, {0.11F, 0.11F});
  for (const float x : {-0.5F, -0.25F, 0.3F, 0.55F}) {
    if (random.between(0, 1) < 0.65F)
      Sketch{sketch.canvas, sketch.foot, sketch.scale, rgba(0xFF9A4D8C)}.taper(x, {-0.42F, -0.25F},
                                                                               {0.06F, 0.06F});
  }
  for (const float rise : {0.15F, 0.45F, 0.8F, 1.2F}) {
    const Colour smoke = faded(rgb(0x5A4048), 0.5F - 0.3F * rise);
    sketch.canvas.disc(sketch.at(0.7F * rise * rise, 1.7F + rise),
                       (0.1F + 0.24F * rise) * sketch.scale.y, smoke, smoke);
  }
}

}  // namespace

void paint_landmark(Canvas& canvas, Scenery::Landmark kind, b2Vec2 foot, float height,
                    Colour colour, Random random) {
  constexpr std::array chances{0.42F, 0.13F, 0.09F, 0.25F};
  if (random.between(0, 1) > chances.at(static_cast<std::size_t>(kind))) return;
  height *= random.between(0.6F, 1.2F);
  const bool is_turned = kind != Scenery::Landmark::chimneys && random.between(0, 1) < 0.5F;
  const Sketch sketch{canvas, foot, {is_turned ? -height : height, height}, colour};
  switch (kind) {
    case Scenery::Landmark::pines: sketch_pine(sketch); break;
    case Scenery::Landmark::cacti: sketch_cactus(sketch); break;
    case Scenery::Landmark::cranes: sketch_crane(sketch); break;
    case Scenery::Landmark::chimneys: sketch_chimney(sketch, random); break;
  }
}

}  // namespace salvo
