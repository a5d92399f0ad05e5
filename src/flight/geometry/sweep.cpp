#include "flight/geometry/sweep.hpp"

#include <box2d/b2_circle_shape.h>
#include <box2d/b2_edge_shape.h>
#include <box2d/b2_time_of_impact.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace salvo {
namespace {

bool near_circle(b2Vec2 from, b2Vec2 to, b2Vec2 centre, float reach_m) {
  const b2Vec2 path = to - from;
  const float length_squared = path.LengthSquared();
  const float along = length_squared > 0 ? b2Dot(centre - from, path) / length_squared : 0;
  const b2Vec2 closest = from + std::clamp(along, 0.0F, 1.0F) * path;
  return b2DistanceSquared(closest, centre) <= reach_m * reach_m;
}

/// Looks for a separating axis among the polygon's faces and the side of the path.
bool near_polygon(b2Vec2 from, b2Vec2 to, const b2PolygonShape& polygon, float reach_m) {
  const b2Vec2 side = (to - from).Skew();
  float lowest = b2_maxFloat;
  float highest = -b2_maxFloat;
  for (int i = 0; i < polygon.m_count; ++i) {
    const b2Vec2 vertex = polygon.m_vertices[i];
    const b2Vec2 normal = polygon.m_normals[i];
    if (std::min(b2Dot(normal, from - vertex), b2Dot(normal, to - vertex)) > reach_m) return false;
    const float offset = b2Dot(side, vertex - from);
    lowest = std::min(lowest, offset);
    highest = std::max(highest, offset);
  }
  const float scaled_reach = reach_m * side.Length();
  return lowest <= scaled_reach && highest >= -scaled_reach;
}

/// The contact that Box2D's narrow phase finds with the shot at `centre`, if any.
std::optional<Touch> touch_at(b2Vec2 centre, const b2CircleShape& shot, const b2Shape& shape,
                              const b2Transform& pose, float fraction) {
  const b2Transform shot_pose(centre, b2Rot(0));
  b2Manifold manifold{};
  if (shape.GetType() == b2Shape::e_polygon) {
    b2CollidePolygonAndCircle(&manifold, static_cast<const b2PolygonShape*>(&shape), pose, &shot,
                              shot_pose);
  } else if (shape.GetType() == b2Shape::e_circle) {
    b2CollideCircles(&manifold, static_cast<const b2CircleShape*>(&shape), pose, &shot, shot_pose);
  } else {
    b2CollideEdgeAndCircle(&manifold, static_cast<const b2EdgeShape*>(&shape), pose, &shot,
                           shot_pose);
  }
  if (manifold.pointCount == 0) return std::nullopt;
  b2WorldManifold contact{};
  contact.Initialize(&manifold, pose, shape.m_radius, shot_pose, shot.m_radius);
  return Touch{fraction, contact.points[0], contact.normal};
}

/// When Box2D's own sweep finds a bullet and a shape touching, whichever side they touch by.
std::optional<float> impact_fraction(const Sweep& sweep, const b2CircleShape& shot,
                                     const b2Shape& shape, const b2Sweep& motion) {
  b2TOIInput input;
  input.proxyA.Set(&shape, 0);
  input.proxyB.Set(&shot, 0);
  input.sweepA = motion;
  input.sweepB = {b2Vec2(0, 0), sweep.from, sweep.to, 0, 0, 0};
  input.tMax = 1;
  b2TOIOutput output{};
  b2TimeOfImpact(&output, &input);
  // Box2D leaves an impact in the very last instant to the next step.
  if (output.state != b2TOIOutput::e_touching || output.t > 1 - 10 * b2_epsilon)
    return std::nullopt;
  return output.t;
}

b2Transform pose_at(const b2Sweep& motion, float fraction) {
  b2Transform pose;
  motion.GetTransform(&pose, fraction);
  return pose;
}

std::optional<Touch> first_touch_of_edge(const Sweep& sweep, const b2CircleShape& shot,
                                         const b2EdgeShape& edge, const b2Sweep& motion) {
  const b2Vec2 from = b2MulT(pose_at(motion, 0), sweep.from);
  const b2Vec2 to = b2MulT(pose_at(motion, 1), sweep.to);
  const Outline outline(edge, 0);
  if (outline.lets_pass(to - from) || outline.hides_front_from(from)) return std::nullopt;
  if (auto overlap = touch_at(sweep.from, shot, edge, pose_at(motion, 0), 0)) return overlap;
  const std::optional<float> impact = impact_fraction(sweep, shot, edge, motion);
  if (impact) {
    if (auto touch = touch_at(sweep.at(*impact), shot, edge, pose_at(motion, *impact), *impact))
      return touch;
  }
  // At a joint each link may leave the contact to the other, but the centre crosses one of them.
  const auto entry = outline.stop(from, outline.nearest(from), to, outline.entering_m());
  if (!entry) return std::nullopt;
  const float fraction = impact.value_or(entry->fraction);
  const b2Transform pose = pose_at(motion, fraction);
  const b2Vec2 centre = b2MulT(pose, sweep.at(fraction));
  const b2Vec2 on_edge = centre - b2Dot(entry->normal, centre - edge.m_vertex1) * entry->normal;
  return Touch{fraction, b2Mul(pose, on_edge), b2Mul(pose.q, entry->normal)};
}

}  // namespace

b2Sweep standing_still(const b2Body& body) {
  const b2Vec2 centre = body.GetWorldCenter();
  return {body.GetLocalCenter(), centre, centre, body.GetAngle(), body.GetAngle(), 0};
}

bool may_touch(const Sweep& sweep, const b2Shape& shape, int child, const b2Transform& pose,
               float margin_m) {
  const b2Vec2 from = b2MulT(pose, sweep.from);
  const b2Vec2 to = b2MulT(pose, sweep.to);
  const float reach_m = sweep.radius_m + shape.m_radius + margin_m;
  switch (shape.GetType()) {
    case b2Shape::e_circle:
      return near_circle(from, to, static_cast<const b2CircleShape&>(shape).m_p, reach_m);
    case b2Shape::e_polygon:
      return near_polygon(from, to, static_cast<const b2PolygonShape&>(shape), reach_m);
    default: return near_polygon(from, to, flat_polygon(shape, child), reach_m);
  }
}

std::optional<Touch> first_touch(const Sweep& sweep, const b2Shape& shape, int child,
                                 const b2Sweep& motion) {
  b2CircleShape shot;
  shot.m_radius = sweep.radius_m;
  if (!is_solid(shape)) return first_touch_of_edge(sweep, shot, edge_of(shape, child), motion);
  if (auto overlap = touch_at(sweep.from, shot, shape, pose_at(motion, 0), 0)) return overlap;
  const std::optional<float> impact = impact_fraction(sweep, shot, shape, motion);
  if (!impact) return std::nullopt;
  const b2Vec2 centre = sweep.at(*impact);
  if (auto touch = touch_at(centre, shot, shape, pose_at(motion, *impact), *impact)) return touch;
  b2Vec2 back = sweep.from - sweep.to;
  back.Normalize();
  return Touch{*impact, centre, back};
}

std::optional<Stop> first_stop(const Sweep& sweep, const Outline& outline, const b2Sweep& motion,
                               CallbackRef<float(float)> kept_m) {
  constexpr float turn_per_piece_rad = 0.05F;
  const float pieces =
      std::min(std::floor(std::abs(motion.a - motion.a0) / turn_per_piece_rad) + 1, 32.0F);
  const auto seen_at = [&](float fraction) {
    return b2MulT(pose_at(motion, fraction), sweep.at(fraction));
  };
  b2Vec2 to = seen_at(0);
  for (int piece = 0; piece < static_cast<int>(pieces); ++piece) {
    const b2Vec2 from = std::exchange(to, seen_at(static_cast<float>(piece + 1) / pieces));
    const Outline::Nearest start = outline.nearest(from);
    if (const auto entry = outline.stop(from, start, to, kept_m(start.distance_m)))
      return Stop{(static_cast<float>(piece) + entry->fraction) / pieces,
                  from + entry->fraction * (to - from), entry->normal, from};
  }
  return std::nullopt;
}

}  // namespace salvo
