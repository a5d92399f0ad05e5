#include "game/render/surface_marks.hpp"

#include <algorithm>

#include "game/render/looks.hpp"

namespace salvo {
namespace {

void paint_grain(Canvas& canvas, const Placement& plank, Colour ink, Random& random) {
  canvas.line(plank.across(-0.85F, -0.3F), plank.across(random.between(0, 0.6F), -0.3F), 1, ink);
  canvas.line(plank.across(random.between(-0.6F, 0), 0.35F), plank.across(0.85F, 0.35F), 1, ink);
}

void paint_bricks(Canvas& canvas, const Placement& block, Colour ink) {
  const int bricks = std::clamp(static_cast<int>(block.half.x / block.half.y / 1.4F), 2, 12);
  const bool squat = block.half.x < 2 * block.half.y;
  if (squat) canvas.line(block.across(-0.92F, 0), block.across(0.92F, 0), 1, ink);
  for (int i = 1; i < bricks; ++i) {
    const float x = 2 * static_cast<float>(i) / static_cast<float>(bricks) - 1;
    canvas.line(block.across(x, -0.9F), block.across(x, squat ? 0 : 0.9F), 1, ink);
  }
  if (!squat) return;
  for (const float x : {-0.5F, 0.5F})
    canvas.line(block.across(x, 0), block.across(x, 0.9F), 1, ink);
}

void paint_glints(Canvas& canvas, const Placement& pane) {
  const float slant = 0.55F * pane.half.y;
  for (const auto& [shift, width] : {std::pair{0.0F, 2.0F}, {0.9F, 1.0F}}) {
    const float x = -0.3F * pane.half.x + shift * slant;
    canvas.line(pane.at(x - slant, slant), pane.at(x + slant, -slant), width,
                faded(palette::white, 0.6F));
  }
}

void paint_rivets(Canvas& canvas, const Placement& plate, Colour colour) {
  const float radius = std::clamp(0.22F * plate.half.y, 1.0F, 3.0F);
  const bool narrow = plate.half.y < 10;
  const int count = std::clamp(static_cast<int>(plate.half.x / 13), 1, 24);
  for (int i = 0; i <= count; ++i) {
    const float x =
        (plate.half.x - 3 * radius) * (2 * static_cast<float>(i) / static_cast<float>(count) - 1);
    canvas.disc(plate.at(x, narrow ? 0 : 3 * radius - plate.half.y), radius, colour, colour);
    if (!narrow) canvas.disc(plate.at(x, plate.half.y - 3 * radius), radius, colour, colour);
  }
}

void paint_warning(Canvas& canvas, const Placement& barrel, Colour ink) {
  for (const float y : {-0.68F, 0.68F})
    canvas.line(barrel.across(-0.95F, y), barrel.across(0.95F, y), 0.12F * barrel.half.y, ink);
  const float size = 0.72F * std::min(barrel.half.x, barrel.half.y);
  const auto at = [&](float x, float y) { return barrel.at(x * size, y * size); };
  canvas.polygon(std::array{at(0, -0.9F), at(0.95F, 0.7F), at(-0.95F, 0.7F)}, palette::flame,
                 palette::active);
  canvas.line(at(0, -0.35F), at(0, 0.2F), 0.2F * size, ink);
  canvas.line(at(0, 0.35F), at(0, 0.55F), 0.2F * size, ink);
}

}  // namespace

void paint_pattern(Canvas& canvas, const Placement& body, const MaterialDef& material,
                   Random random) {
  const Look look = look_of(material);
  switch (material.pattern) {
    case Pattern::slash:
      canvas.line(body.across(-0.6F, -0.6F), body.across(0.6F, 0.6F), 1, faded(look.edge, 0.4F));
      break;
    case Pattern::grain:
      paint_grain(canvas, body.lengthwise(), faded(look.edge, 0.4F), random);
      break;
    case Pattern::bricks: paint_bricks(canvas, body.lengthwise(), faded(look.edge, 0.5F)); break;
    case Pattern::glints: paint_glints(canvas, body.lengthwise()); break;
    case Pattern::rivets: paint_rivets(canvas, body.lengthwise(), rgb(0xC5D2EC)); break;
    case Pattern::warning: paint_warning(canvas, body, look.edge); break;
    case Pattern::eye: break;
  }
}

void paint_cracks(Canvas& canvas, const Placement& body, const MaterialDef& material, float wear,
                  Random random) {
  const Placement along = body.lengthwise();
  const Colour ink = material.finish == Finish::glassy
                         ? palette::white
                         : blend(look_of(material).edge, palette::night, 0.5F);
  const float jag = 0.5F * along.half.y / along.half.x;
  for (const float onset : {0.12F, 0.35F, 0.55F, 0.75F}) {
    if (wear < onset) return;
    const float side = random.between(0, 1) < 0.5F ? -1 : 1;
    b2Vec2 from(random.between(-0.7F, 0.7F), 0.95F * side);
    for (int leg = 0; leg < 4; ++leg) {
      const b2Vec2 to(std::clamp(from.x + random.between(-jag, jag), -0.95F, 0.95F),
                      from.y - side * random.between(0.3F, 0.47F));
      if (leg < 2 || wear > onset + 0.15F) {
        canvas.line(along.across(from.x, from.y), along.across(to.x, to.y),
                    1.5F - 0.2F * static_cast<float>(leg), ink);
      }
      from = to;
    }
  }
}

void paint_veins(Canvas& canvas, const Placement& body, float scale, Random random) {
  // Near the top only: the ground runs deep, and mostly out of sight.
  const float depth = std::min(2 * body.half.y, 7 * scale);
  const int count = std::min(static_cast<int>(body.half.x * depth / (scale * scale * 3.5F)), 260);
  for (int i = 0; i < count; ++i) {
    const float length = std::min(random.between(0.2F, 0.9F) * scale, 0.5F * body.half.x);
    const float x = random.between(-0.9F, 0.9F) * (body.half.x - length);
    const float down = random.between(0.12F, 0.92F);
    const b2Vec2 from = body.at(x - length, down * depth - body.half.y);
    canvas.line(from, from + 2 * length * body.axis, 1.5F,
                faded(rock_look.edge, 0.2F * (1.1F - down)));
  }
}

}  // namespace salvo
