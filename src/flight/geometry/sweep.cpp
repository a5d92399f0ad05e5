#include "flight/geometry/sweep.hpp"

#include <box2d/b2_chain_shape.h>
#include <box2d/b2_circle_shape.h>
#include <box2d/b2_edge_shape.h>
#include <box2d/b2_time_of_impact.h>

#include <algorithm>
#include <cmath>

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

b2EdgeShape edge_of(const b2Shape& edge_or_chain, int child) {
  if (edge_or_chain.GetType() == b2Shape::e_edge)
    return static_cast<const b2EdgeShape&>(edge_or_chain);
  b2EdgeShape link;
  static_cast<const b2ChainShape&>(edge_or_chain).GetChildEdge(&link, child);
  return link;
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

/// Out of the front, and as long as the edge.
b2Vec2 front_of(const b2EdgeShape& edge) {
  return (edge.m_vertex1 - edge.m_vertex2).Skew();
}

/// Box2D's ray cast, but with the ends a little longer, so that no ray slips between two links.
bool cross_edge(b2RayCastOutput& entry, b2Vec2 from, b2Vec2 to, const b2EdgeShape& edge) {
  b2Vec2 normal = front_of(edge);
  const float length_m = normal.Normalize();
  if (!edge.m_oneSided && b2Dot(normal, from - edge.m_vertex1) < 0) normal = -normal;
  const float start_m = b2Dot(normal, from - edge.m_vertex1);
  const float end_m = b2Dot(normal, to - edge.m_vertex1);
  if (start_m < 0 || end_m >= 0) return false;
  entry = {normal, start_m / (start_m - end_m)};
  const b2Vec2 middle = 0.5F * (edge.m_vertex1 + edge.m_vertex2);
  const float along_m = b2Cross(normal, from + entry.fraction * (to - from) - middle);
  return std::abs(along_m) <= 0.5F * length_m + b2_linearSlop;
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
  const b2Vec2 front = front_of(edge);
  if (edge.m_oneSided && (b2Dot(front, to - from) > 0 || b2Dot(front, from - edge.m_vertex1) < 0))
    return std::nullopt;
  if (auto overlap = touch_at(sweep.from, shot, edge, pose_at(motion, 0), 0)) return overlap;
  const std::optional<float> impact = impact_fraction(sweep, shot, edge, motion);
  if (impact) {
    if (auto touch = touch_at(sweep.at(*impact), shot, edge, pose_at(motion, *impact), *impact))
      return touch;
  }
  // At a joint each link may leave the contact to the other, but the centre crosses one of them.
  b2RayCastOutput entry{};
  if (!cross_edge(entry, from, to, edge)) return std::nullopt;
  const float fraction = impact.value_or(entry.fraction);
  const b2Transform pose = pose_at(motion, fraction);
  const b2Vec2 centre = b2MulT(pose, sweep.at(fraction));
  const b2Vec2 on_edge = centre - b2Dot(entry.normal, centre - edge.m_vertex1) * entry.normal;
  return Touch{fraction, b2Mul(pose, on_edge), b2Mul(pose.q, entry.normal)};
}

}  // namespace

bool is_one_sided(const b2Shape& shape) {
  return shape.GetType() == b2Shape::e_chain ||
         (shape.GetType() == b2Shape::e_edge && static_cast<const b2EdgeShape&>(shape).m_oneSided);
}

b2Sweep standing_still(const b2Body& body) {
  const b2Vec2 centre = body.GetWorldCenter();
  return {body.GetLocalCenter(), centre, centre, body.GetAngle(), body.GetAngle(), 0};
}

b2PolygonShape flat_polygon(const b2Shape& edge_or_chain, int child) {
  const b2EdgeShape edge = edge_of(edge_or_chain, child);
  b2Vec2 normal = front_of(edge);
  normal.Normalize();
  b2PolygonShape polygon;
  polygon.m_radius = edge.m_radius;
  polygon.m_count = 2;
  polygon.m_vertices[0] = edge.m_vertex1;
  polygon.m_vertices[1] = edge.m_vertex2;
  polygon.m_normals[0] = normal;
  polygon.m_normals[1] = -normal;
  return polygon;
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

std::optional<Touch> breach(const Sweep& sweep, const b2Shape& shape, int child,
                            const b2Sweep& motion) {
  // Seen from a turning shape the path is curved, so it is followed in pieces.
  constexpr float turn_per_piece_rad = 0.05F;
  const float pieces =
      std::min(std::floor(std::abs(motion.a - motion.a0) / turn_per_piece_rad) + 1, 32.0F);
  const auto seen_at = [&](float fraction) {
    return b2MulT(pose_at(motion, fraction), sweep.at(fraction));
  };
  b2RayCastInput ray{{0, 0}, seen_at(0), 1};
  for (int piece = 1; piece <= static_cast<int>(pieces); ++piece) {
    ray.p1 = ray.p2;
    ray.p2 = seen_at(static_cast<float>(piece) / pieces);
    b2RayCastOutput entry{};
    const bool enters = is_solid(shape)
                            ? shape.RayCast(&entry, ray, b2Transform({0, 0}, b2Rot(0)), 0)
                            : cross_edge(entry, ray.p1, ray.p2, edge_of(shape, child));
    if (!enters) continue;

    b2Vec2 direction = ray.p2 - ray.p1;
    const float short_m =
        std::max(entry.fraction * direction.Normalize() - sweep.radius_m - b2_linearSlop, 0.0F);
    const b2Transform end = pose_at(motion, 1);
    return Touch{(static_cast<float>(piece) - 1 + entry.fraction) / pieces,
                 b2Mul(end, ray.p1 + short_m * direction), b2Mul(end.q, entry.normal)};
  }
  return std::nullopt;
}

}  // namespace salvo
