#include "game/render/fill_painter.hpp"

#include <algorithm>
#include <cmath>

#include "game/render/looks.hpp"

namespace salvo {
namespace {

void paint_stroke(Canvas& canvas, const Camera& camera, const FillDef& fill, Colour colour) {
  const float width = fill.stroke_width_m * camera.scale();
  for (std::size_t i = 0; i < fill.points.size(); ++i) {
    const b2Vec2 point = camera.to_screen(fill.points[i]);
    canvas.disc(point, width / 2, colour, colour);
    if (i > 0) canvas.line(camera.to_screen(fill.points[i - 1]), point, width, colour);
  }
}

}  // namespace

void for_each_column_of(const Region& region, const Camera& camera,
                        CallbackRef<void(b2Vec2, b2Vec2)> visit) {
  const float left = std::max(camera.to_screen(region.area.lowerBound).x, 0.0F);
  const float right = std::min(camera.to_screen(region.area.upperBound).x, camera.size().x);
  std::vector<float> heights;
  for (int column = 0; left + static_cast<float>(column) < right; ++column) {
    const float x = left + static_cast<float>(column);
    const float x_m = camera.to_world({x + 0.5F, 0}).x;
    heights.clear();
    if (region.points.empty()) heights = {region.area.lowerBound.y, region.top_at(x_m)};
    for (std::size_t i = 0; i < region.points.size(); ++i) {
      const b2Vec2 from = region.points[i];
      const b2Vec2 to = region.points[(i + 1) % region.points.size()];
      if ((from.x > x_m) != (to.x > x_m))
        heights.push_back(std::lerp(from.y, to.y, (x_m - from.x) / (to.x - from.x)));
    }
    std::ranges::sort(heights);
    for (std::size_t i = 0; i < heights.size(); i += 2)
      visit({x, camera.to_screen({0, heights[i + 1]}).y},
            {x + 1, camera.to_screen({0, heights[i]}).y});
  }
}

void paint_built_fills(Canvas& canvas, const Camera& camera, const Scene& scene) {
  canvas.set_blend(Canvas::Blend::over);
  // An earlier fill keeps its place, so it goes on top.
  for (auto fill = scene.fills.rbegin(); fill != scene.fills.rend(); ++fill) {
    const Colour colour =
        blend(colour_of(scene.projectiles, fill->projectile), palette::night, 0.2F);
    if (fill->is_stroke()) {
      paint_stroke(canvas, camera, *fill, colour);
    } else {
      for_each_column_of(*fill, camera, [&](b2Vec2 top_left, b2Vec2 bottom_right) {
        canvas.rectangle(top_left, bottom_right, colour, colour);
      });
    }
  }
}

}  // namespace salvo
