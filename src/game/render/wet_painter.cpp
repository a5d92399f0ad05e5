#include "game/render/wet_painter.hpp"

#include <box2d/b2_circle_shape.h>
#include <box2d/b2_polygon_shape.h>

#include <algorithm>
#include <array>
#include <span>

#include "flight/geometry/boxes.hpp"
#include "game/render/placement.hpp"

namespace salvo {
namespace {

constexpr int wet_samples = 48;
/// In window units, for half of a body's diagonal.
constexpr float smallest_tinted = 3;

struct RimPoint {
  b2Vec2 position;
  b2Vec2 outward;
};

/// One of `wet_samples` points round a shape, in its own axes. Every corner is among them.
RimPoint rim_point(const b2Shape& shape, int sample) {
  if (shape.GetType() == b2Shape::e_circle) {
    const b2Vec2 outward = b2Rot(2 * b2_pi * static_cast<float>(sample) / wet_samples).GetXAxis();
    return {shape.m_radius * outward, outward};
  }
  const auto& polygon = static_cast<const b2PolygonShape&>(shape);
  const int per_side = wet_samples / polygon.m_count;
  const int side = std::min(sample / per_side, polygon.m_count - 1);
  const float along = std::min(
      static_cast<float>(sample - side * per_side) / static_cast<float>(per_side - 1), 1.0F);
  const b2Vec2 from = polygon.m_vertices[side];
  const b2Vec2 to = polygon.m_vertices[(side + 1) % polygon.m_count];
  return {from + along * (to - from), polygon.m_normals[side]};
}

/// The wet points of a convex outline make a convex polygon, whose other sides are waterlines.
void paint_wet_part(Canvas& canvas, const Camera& camera, const LiquidLayer& liquid,
                    const b2Shape& shape, const b2Transform& transform) {
  std::array<b2Vec2, wet_samples> rim{};
  std::array<float, wet_samples> wetness{};
  for (int i = 0; i < wet_samples; ++i) {
    const RimPoint point = rim_point(shape, i);
    rim.at(i) = camera.to_screen(b2Mul(transform, point.position));
    wetness.at(i) = liquid.wetness_beside(rim.at(i), flipped(b2Mul(transform.q, point.outward)));
  }
  std::array<b2Vec2, std::size_t{2} * wet_samples> corners{};
  std::size_t count = 0;
  const auto add = [&](b2Vec2 corner) {
    if (count == 0 || b2DistanceSquared(corner, corners.at(count - 1)) > 0.25F)
      corners.at(count++) = corner;
  };
  float wet_share = 0;
  std::size_t wettest = 0;
  for (std::size_t i = 0; i < rim.size(); ++i) {
    const std::size_t next = (i + 1) % rim.size();
    if (wetness.at(i) > 0) {
      add(rim.at(i));
      wet_share += 1.0F / wet_samples;
    }
    if (wetness.at(i) > wetness.at(wettest)) wettest = i;
    if ((wetness.at(i) > 0) != (wetness.at(next) > 0))
      add(rim.at(i) +
          wetness.at(i) / (wetness.at(i) - wetness.at(next)) * (rim.at(next) - rim.at(i)));
  }
  // A few splashes on opposite sides are no flood.
  // Dark and thin, or blue over orange would make wood look like stone.
  const Colour tint = faded(blend(liquid.tint_at(rim.at(wettest)), palette::night, 0.55F),
                            0.34F * std::min(3 * wet_share, 1.0F));
  canvas.polygon(std::span(corners).first(count), tint, tint);
}

}  // namespace

void paint_wet_parts(Canvas& canvas, const Camera& camera, const Simulation& simulation,
                     const LiquidLayer& liquid, float alpha) {
  const b2AABB extent = liquid.extent();
  if (!extent.IsValid()) return;
  canvas.set_blend(Canvas::Blend::over);
  for (const Prop& prop : simulation.props()) {
    if (prop.broken || prop.is_meshed || prop.def->kind != BodyKind::dynamic) continue;
    const Pose pose = prop.pose_at(alpha);
    const Placement body(camera, pose, half_size_of(prop.def->shape));
    const float reach = body.half.Length();
    if (reach < smallest_tinted || !contains(inflated(extent, reach), body.centre)) continue;
    for (const b2Fixture* part = prop.body->GetFixtureList(); part != nullptr;
         part = part->GetNext())
      paint_wet_part(canvas, camera, liquid, *part->GetShape(),
                     {pose.position, b2Rot(pose.angle_rad)});
  }
}

}  // namespace salvo
