#include "game/render/fill_painter.hpp"

#include <cmath>

#include "game/render/looks.hpp"

namespace salvo {
namespace {

void paint_stroke(Canvas& canvas, const Camera& camera, const FillDef& fill, Colour colour) {
  const float width = fill.stroke_width_m * camera.scale();
  for (std::size_t i = 0; i < fill.stroke.size(); ++i) {
    const b2Vec2 point = camera.to_screen(fill.stroke[i]);
    canvas.disc(point, width / 2, colour, colour);
    if (i > 0) canvas.line(camera.to_screen(fill.stroke[i - 1]), point, width, colour);
  }
}

void paint_area(Canvas& canvas, const Camera& camera, const FillDef& fill, Colour colour) {
  const int strips = fill.surface.empty() ? 1 : 200;
  const auto at = [&](int strip, bool on_top) {
    const float x = std::lerp(fill.area.lowerBound.x, fill.area.upperBound.x,
                              static_cast<float>(strip) / static_cast<float>(strips));
    return camera.to_screen({x, on_top ? fill.top_at(x) : fill.area.lowerBound.y});
  };
  for (int i = 0; i < strips; ++i)
    canvas.quad({at(i, true), at(i + 1, true), at(i + 1, false), at(i, false)}, colour, colour);
}

}  // namespace

void paint_built_fills(Canvas& canvas, const Camera& camera, const Scene& scene) {
  canvas.set_blend(Canvas::Blend::over);
  // An earlier fill keeps its place, so it goes on top.
  for (auto fill = scene.fills.rbegin(); fill != scene.fills.rend(); ++fill) {
    const Colour colour =
        blend(colour_of(scene.projectiles, fill->projectile), palette::night, 0.2F);
    (fill->stroke.empty() ? paint_area : paint_stroke)(canvas, camera, *fill, colour);
  }
}

}  // namespace salvo
