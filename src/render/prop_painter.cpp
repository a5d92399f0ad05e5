#include "render/prop_painter.hpp"

#include <algorithm>
#include <cmath>

#include "support/random.hpp"

namespace salvo {
namespace {

struct Look {
  Colour light;
  Colour dark;
  Colour edge;
};
constexpr Look rock{rgb(0x2B2C4E), rgb(0x131530), rgb(0x8E86C4)};
constexpr Look timber{rgb(0xE6AC6E), rgb(0xB97945), rgb(0x5C3524)};

/// A prop's own axes on screen, in window units, with x along its longer side.
struct Placement {
  b2Vec2 centre;
  b2Vec2 axis;
  b2Vec2 half;

  [[nodiscard]] b2Vec2 at(float x, float y) const { return centre + x * axis + y * axis.Skew(); }
  [[nodiscard]] std::array<b2Vec2, 4> corners(float inset) const {
    const float x = half.x - inset;
    const float y = half.y - inset;
    return {at(-x, -y), at(x, -y), at(x, y), at(-x, y)};
  }
};

/// A bright line along each side that faces up, as if lit by the sky.
void paint_rim(Canvas& canvas, const Placement& box, float width, Colour colour) {
  const auto corners = box.corners(width / 2);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const b2Vec2 from = corners.at(i);
    const b2Vec2 to = corners.at((i + 1) % corners.size());
    canvas.line(from, to, width, faded(colour, 0.25F + 0.75F * heading_of(to - from).x));
  }
}

void paint_box(Canvas& canvas, const Placement& box, const Look& look, bool fixed) {
  if (box.half.x < 1.5F) {
    canvas.quad(box.corners(std::min(box.half.y - 0.5F, 0.0F)), fixed ? look.edge : look.light,
                look.dark);
    return;
  }
  if (fixed) {
    canvas.polygon(box.corners(0), look.light, look.dark);
    paint_rim(canvas, box, std::min(2.0F, box.half.y), look.edge);
    return;
  }
  const float outline = std::min(0.25F * box.half.y, 1.5F);
  canvas.polygon(box.corners(0), look.edge, look.edge);
  canvas.polygon(box.corners(outline), look.light, look.dark);
  if (box.half.y < 4) return;
  const Colour grain = faded(look.edge, 0.35F);
  canvas.line(box.at(-0.8F * box.half.x, -0.3F * box.half.y),
              box.at(0.3F * box.half.x, -0.3F * box.half.y), 1, grain);
  canvas.line(box.at(-0.2F * box.half.x, 0.35F * box.half.y),
              box.at(0.8F * box.half.x, 0.35F * box.half.y), 1, grain);
}

void paint_circle(Canvas& canvas, const Placement& circle, const Look& look) {
  std::array<b2Vec2, 64> rim{};
  const auto count =
      static_cast<std::size_t>(std::clamp(5 * std::sqrt(circle.half.x), 6.0F, 64.0F));
  const auto disc = [&](float radius, Colour top, Colour bottom) {
    for (std::size_t i = 0; i < count; ++i) {
      rim.at(i) =
          circle.centre +
          radius * b2Rot(2 * b2_pi * static_cast<float>(i) / static_cast<float>(count)).GetXAxis();
    }
    canvas.polygon(std::span(rim).first(count), top, bottom);
  };
  disc(circle.half.x, look.edge, look.edge);
  if (circle.half.x < 2) return;
  disc(circle.half.x - std::min(0.2F * circle.half.x, 1.5F), look.light, look.dark);
  canvas.line(circle.at(0.25F * circle.half.x, 0), circle.at(0.8F * circle.half.x, 0), 1.2F,
              faded(look.edge, 0.5F));
}

}  // namespace

void paint_props(Canvas& canvas, const Camera& camera, std::span<const Prop> props, float alpha) {
  canvas.set_blend(Canvas::Blend::over);
  const b2AABB screen{{0, 0}, camera.size()};
  for (const Prop& prop : props) {
    const Pose pose = between(prop.previous, prop.pose(), alpha);
    const auto* box = std::get_if<Box>(&prop.def->shape);
    const b2Vec2 half = box != nullptr ? 0.5F * box->size
                                       : std::get<Circle>(prop.def->shape).radius_m * b2Vec2(1, 1);
    Placement place{camera.to_screen(pose.position), flipped(b2Rot(pose.angle_rad).GetXAxis()),
                    camera.scale() * half};
    const b2Vec2 reach = place.half.Length() * b2Vec2(1, 1);
    if (!b2TestOverlap(screen, {place.centre - reach, place.centre + reach})) continue;
    if (half.y > half.x) place = {place.centre, place.axis.Skew(), {place.half.y, place.half.x}};

    const bool fixed = prop.def->kind == BodyKind::fixed;
    Look look = fixed ? rock : timber;
    // No two planks are quite the same shade.
    look.light =
        blend(look.light, look.dark, fixed ? 0 : Random(&prop - props.data()).between(0, 0.5F));
    if (box != nullptr) {
      paint_box(canvas, place, look, fixed);
    } else {
      paint_circle(canvas, place, look);
    }
  }
}

}  // namespace salvo
