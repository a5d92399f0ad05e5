#include "game/render/field_painter.hpp"

#include <algorithm>
#include <cmath>

#include "flight/geometry/boxes.hpp"
#include "support/random.hpp"

namespace salvo {
namespace {

/// From 0 to 1, again and again.
float cycle_share(double ticks, double period_ticks, float head_start) {
  return static_cast<float>(std::fmod(ticks / period_ticks + head_start, 1));
}

void paint_well(Canvas& canvas, const Camera& camera, const GravityWell& well, double ticks) {
  constexpr int rings = 4;
  const float outer_m = std::min(3.2F * well.radius_m, well.range_m);
  const float inner_m = std::min(well.radius_m, 0.5F * outer_m);
  const float shown_m = std::isinf(well.range_m) ? outer_m : well.range_m;
  if (well.pull_m_s2 == 0 ||
      !b2TestOverlap(inflated({well.centre, well.centre}, shown_m), camera.visible()))
    return;
  const b2Vec2 centre = camera.to_screen(well.centre);
  const Colour colour = well.pull_m_s2 > 0 ? rgb(0x8FA8FF) : palette::ember;
  canvas.sprite(Sprite::glow, centre, outer_m * camera.scale(), faded(colour, 0.5F));
  for (int ring = 0; ring < rings; ++ring) {
    const float age = cycle_share(ticks, 300, static_cast<float>(ring) / rings);
    const float depth = well.pull_m_s2 > 0 ? age : 1 - age;
    canvas.circle(centre, std::lerp(outer_m, inner_m, depth * depth) * camera.scale(), 1.3F,
                  faded(colour, 1.1F * depth * (1 - depth)));
  }
  if (!std::isinf(well.range_m))
    canvas.circle(centre, well.range_m * camera.scale(), 1.3F, faded(colour, 0.25F));
}

void paint_wind_zone(Canvas& canvas, const Camera& camera, const WindZone& zone, double ticks) {
  const b2AABB& area = zone.area;
  if (zone.wind == b2Vec2(0, 0) || !b2TestOverlap(area, camera.visible())) return;
  constexpr Colour air = rgb(0xBFF3E6);
  canvas.rectangle(camera.to_screen({area.lowerBound.x, area.upperBound.y}),
                   camera.to_screen({area.upperBound.x, area.lowerBound.y}), faded(air, 0.07F),
                   faded(air, 0.07F));
  const b2Vec2 size = 2 * area.GetExtents();
  const b2Vec2 run =
      std::clamp(0.5F * std::max(size.x, size.y), 0.5F, 12.0F) * heading_of(zone.wind);
  const int streaks = static_cast<int>(std::clamp(size.x * size.y / 4, 8.0F, 200.0F));
  Random random(3);
  for (int streak = 0; streak < streaks; ++streak) {
    const float x = random.between(area.lowerBound.x, area.upperBound.x);
    const b2Vec2 middle(x, random.between(area.lowerBound.y, area.upperBound.y));
    const float age = cycle_share(ticks, 70, random.between(0, 1));
    const b2Vec2 head = middle + (age - 0.5F) * run;
    const b2Vec2 tail = head - 0.2F * run;
    if (!contains(area, head) || !contains(area, tail)) continue;
    canvas.ribbon(
        std::array{RibbonPoint{camera.to_screen(tail), 1, faded(air, 0)},
                   RibbonPoint{camera.to_screen(head), 1.6F, faded(air, 2.4F * age * (1 - age))}});
  }
}

}  // namespace

void paint_fields(Canvas& canvas, const Camera& camera, const Fields& fields, double ticks) {
  canvas.set_blend(Canvas::Blend::over);
  for (const GravityWell& well : fields.wells) paint_well(canvas, camera, well, ticks);
  for (const WindZone& zone : fields.winds) paint_wind_zone(canvas, camera, zone, ticks);
}

}  // namespace salvo
