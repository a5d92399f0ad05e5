#include "flight/sweep.hpp"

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
                              int child, const b2Transform& pose, float fraction) {
  const b2Transform shot_pose(centre, b2Rot(0));
  b2Manifold manifold{};
  if (shape.GetType() == b2Shape::e_polygon) {
    b2CollidePolygonAndCircle(&manifold, static_cast<const b2PolygonShape*>(&shape), pose, &shot,
                              shot_pose);
  } else if (shape.GetType() == b2Shape::e_circle) {
    b2CollideCircles(&manifold, static_cast<const b2CircleShape*>(&shape), pose, &shot, shot_pose);
  } else {
    const b2EdgeShape edge = edge_of(shape, child);
    b2CollideEdgeAndCircle(&manifold, &edge, pose, &shot, shot_pose);
  }
  if (manifold.pointCount == 0) return std::nullopt;
  b2WorldManifold contact{};
  contact.Initialize(&manifold, pose, shape.m_radius, shot_pose, shot.m_radius);
  return Touch{fraction, contact.points[0], contact.normal};
}

}  // namespace

b2Sweep standing_still(const b2Body& body) {
  const b2Vec2 centre = body.GetWorldCenter();
  return {body.GetLocalCenter(), centre, centre, body.GetAngle(), body.GetAngle(), 0};
}

b2PolygonShape flat_polygon(const b2Shape& edge_or_chain, int child) {
  const b2EdgeShape edge = edge_of(edge_or_chain, child);
  b2Vec2 normal = (edge.m_vertex1 - edge.m_vertex2).Skew();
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
  b2Transform pose;
  motion.GetTransform(&pose, 0);
  if (auto overlap = touch_at(sweep.from, shot, shape, child, pose, 0)) return overlap;

  b2TOIInput input;
  input.proxyA.Set(&shape, child);
  input.proxyB.Set(&shot, 0);
  input.sweepA = motion;
  input.sweepB = {b2Vec2(0, 0), sweep.from, sweep.to, 0, 0, 0};
  input.tMax = 1;
  b2TOIOutput output{};
  b2TimeOfImpact(&output, &input);
  // Box2D leaves an impact in the very last instant to the next step.
  if (output.state != b2TOIOutput::e_touching || output.t > 1 - 10 * b2_epsilon)
    return std::nullopt;

  motion.GetTransform(&pose, output.t);
  const b2Vec2 centre = sweep.at(output.t);
  const auto touch = touch_at(centre, shot, shape, child, pose, output.t);
  if (touch || !is_solid(shape)) return touch;  // A one-sided edge has none from behind.
  b2Vec2 back = sweep.from - sweep.to;
  back.Normalize();
  return Touch{output.t, centre, back};
}

std::optional<Touch> breach(const Sweep& sweep, const b2Shape& shape, const b2Sweep& motion) {
  // Seen from a turning shape the path is curved, so it is followed in pieces.
  constexpr float turn_per_piece_rad = 0.05F;
  const float pieces =
      std::min(std::floor(std::abs(motion.a - motion.a0) / turn_per_piece_rad) + 1, 32.0F);
  const auto seen_at = [&](float fraction) {
    b2Transform pose;
    motion.GetTransform(&pose, fraction);
    return b2MulT(pose, sweep.at(fraction));
  };
  b2RayCastInput ray{{0, 0}, seen_at(0), 1};
  for (int piece = 1; piece <= static_cast<int>(pieces); ++piece) {
    ray.p1 = ray.p2;
    ray.p2 = seen_at(static_cast<float>(piece) / pieces);
    b2RayCastOutput entry{};
    if (!shape.RayCast(&entry, ray, b2Transform({0, 0}, b2Rot(0)), 0)) continue;

    b2Vec2 direction = ray.p2 - ray.p1;
    const float short_m =
        std::max(entry.fraction * direction.Normalize() - sweep.radius_m - b2_linearSlop, 0.0F);
    b2Transform end;
    motion.GetTransform(&end, 1);
    return Touch{(static_cast<float>(piece) - 1 + entry.fraction) / pieces,
                 b2Mul(end, ray.p1 + short_m * direction), b2Mul(end.q, entry.normal)};
  }
  return std::nullopt;
}

}  // namespace salvo
