#include "world/mechanics/manifold.hpp"

#include <box2d/b2_circle_shape.h>
#include <box2d/b2_polygon_shape.h>

#include <algorithm>
#include <limits>
#include <utility>

namespace salvo::mechanics {
namespace {

constexpr double slop_m = b2_linearSlop;
constexpr double far_m = std::numeric_limits<double>::max();

/// A shape in the world: the points within `radius_m` of its corners' hull. A circle has one
/// corner.
struct Hull {
  explicit Hull(const MovingShape& moving)
      : radius_m(moving.shape->m_radius), origin(moving.frame.centre), travel(moving.travel) {
    if (moving.shape->GetType() == b2Shape::e_circle) {
      corners[0] =
          moving.frame.to_world(Vec2::of(static_cast<const b2CircleShape*>(moving.shape)->m_p));
      return;
    }
    const auto& polygon = *static_cast<const b2PolygonShape*>(moving.shape);
    count = static_cast<std::size_t>(polygon.m_count);
    for (std::size_t i = 0; i < count; ++i) {
      corners[i] = moving.frame.to_world(Vec2::of(polygon.m_vertices[i]));
      normals[i] = Vec2::of(polygon.m_normals[i]).rotated(moving.frame.rotation);
    }
  }

  [[nodiscard]] std::size_t after(std::size_t i) const { return i + 1 == count ? 0 : i + 1; }
  [[nodiscard]] std::size_t before(std::size_t i) const { return i == 0 ? count - 1 : i - 1; }
  [[nodiscard]] Vec2 travel_of(Vec2 point) const { return travel.of_point(point - origin); }
  [[nodiscard]] double height_of(Vec2 point, std::size_t face) const {
    return dot(normals[face], point - corners[face]);
  }
  /// Which of the other's corners is lowest over one of its faces.
  [[nodiscard]] Vec2 lowest_of(const Hull& other, std::size_t face) const {
    return *std::min_element(
        other.corners.begin(), other.corners.begin() + static_cast<std::ptrdiff_t>(other.count),
        [&](Vec2 p, Vec2 q) { return dot(normals[face], p) < dot(normals[face], q); });
  }

  std::array<Vec2, b2_maxPolygonVertices> corners;
  std::array<Vec2, b2_maxPolygonVertices> normals;
  std::size_t count = 1;
  double radius_m;
  Vec2 origin;
  Vec3 travel;
};

double resting_distance_m(const Hull& a, const Hull& b) {
  const double radii_m = a.radius_m + b.radius_m;
  return radii_m - std::min(slop_m, 0.25 * radii_m);
}

/// From a corner to a centre that starts at `offset` from it: the direction when they first come
/// within `distance_m`, or else when they are nearest.
Vec2 normal_at_approach(Vec2 offset, Vec2 travel, double distance_m) {
  const double closing = -dot(offset, travel);
  const double excess = dot(offset, offset) - distance_m * distance_m;
  if (closing <= 0 || excess <= 0) return offset.unit();
  const double discriminant = closing * closing - dot(travel, travel) * excess;
  const double share = (closing - std::sqrt(std::max(discriminant, 0.0))) / dot(travel, travel);
  return (offset + std::min(share, 1.0) * travel).unit();
}

Manifold against_circle(const Hull& hull, const Hull& circle) {
  const Vec2 centre = circle.corners[0];
  double distance_m = resting_distance_m(hull, circle);
  const auto on_plane = [&](Vec2 normal, Vec2 on_hull) {
    const ManifoldPoint point{{on_hull + hull.radius_m * normal, centre - circle.radius_m * normal},
                              dot(normal, centre - on_hull) - distance_m};
    return Manifold{normal, {point}, 1};
  };
  const auto normal_from = [&](Vec2 corner, double within_m) {
    return normal_at_approach(centre - corner, circle.travel_of(centre) - hull.travel_of(corner),
                              within_m);
  };
  if (hull.count == 1) return on_plane(normal_from(hull.corners[0], distance_m), hull.corners[0]);

  std::size_t face = 0;
  for (std::size_t i = 1; i < hull.count; ++i) {
    if (hull.height_of(centre, i) > hull.height_of(centre, face)) face = i;
  }
  const double height_m = hull.height_of(centre, face);
  const Vec2 along = hull.normals[face].perpendicular();
  const bool is_before = dot(along, centre - hull.corners[face]) < 0;
  const bool is_after = dot(along, centre - hull.corners[hull.after(face)]) > 0;
  if (height_m <= 0 || !(is_before || is_after))
    return on_plane(hull.normals[face], centre - height_m * hull.normals[face]);

  // A corner stands back a little, or a wheel that has sunk into one plank would trip on the next.
  distance_m -= std::min(0.8 * slop_m, 0.1 * distance_m);
  const std::size_t corner = is_before ? face : hull.after(face);
  Vec2 normal = normal_from(hull.corners[corner], distance_m);
  // It may be bound for a face beside the corner.
  if (cross(hull.normals[corner], normal) > 0) {
    normal = hull.normals[corner];
  } else if (cross(hull.normals[hull.before(corner)], normal) < 0) {
    normal = hull.normals[hull.before(corner)];
  }
  return on_plane(normal, hull.corners[corner]);
}

/// One face as a separating axis.
struct Axis {
  double gap_m;
  double final_gap_m;
};

/// The incident edge of `other`, clipped to the sides of a face of `hull`.
Manifold on_face(const Hull& hull, std::size_t face, const Hull& other) {
  const Vec2 normal = hull.normals[face];
  std::size_t edge = 0;
  for (std::size_t i = 1; i < other.count; ++i) {
    if (dot(normal, other.normals[i]) < dot(normal, other.normals[edge])) edge = i;
  }
  const Vec2 along = normal.perpendicular();
  const Vec2 from = other.corners[other.after(edge)];
  const Vec2 to = other.corners[edge];
  const double start_m = dot(along, from - hull.corners[face]);
  const double end_m = dot(along, to - hull.corners[face]);
  const double length_m = dot(along, hull.corners[hull.after(face)] - hull.corners[face]);

  Manifold manifold{normal};
  const auto add = [&](Vec2 point) {
    const double height_m = hull.height_of(point, face);
    manifold.points.at(manifold.count++) = {
        {point - (height_m - hull.radius_m) * normal, point - other.radius_m * normal},
        height_m - resting_distance_m(hull, other)};
  };
  if (end_m < 0 || start_m > length_m || end_m <= start_m) {
    // They are corner to corner, and matter only if one is about to come over the other.
    const Vec2 nearest = end_m < 0 ? to : from;
    const double sideways_m = dot(along, other.travel_of(nearest) - hull.travel_of(nearest));
    if (end_m < 0 ? end_m + sideways_m >= 0 : start_m + sideways_m <= length_m) add(nearest);
    return manifold;
  }
  for (const double place_m : {std::max(start_m, 0.0), std::min(end_m, length_m)})
    add(from + (place_m - start_m) / (end_m - start_m) * (to - from));
  return manifold;
}

Manifold reversed(Manifold manifold) {
  manifold.normal = -manifold.normal;
  for (ManifoldPoint& point : manifold.points) std::swap(point.on[0], point.on[1]);
  return manifold;
}

Manifold between_polygons(const Hull& a, const Hull& b) {
  std::array<Axis, std::size_t{2} * b2_maxPolygonVertices> axes{};
  std::size_t widest = 0;
  for (std::size_t i = 0; i < a.count + b.count; ++i) {
    const Hull& hull = i < a.count ? a : b;
    const Hull& other = i < a.count ? b : a;
    const std::size_t face = i < a.count ? i : i - a.count;
    const Vec2 lowest = hull.lowest_of(other, face);
    const double gap_m = hull.height_of(lowest, face) - resting_distance_m(a, b);
    axes[i] = {gap_m,
               gap_m + dot(hull.normals[face], other.travel_of(lowest) - hull.travel_of(lowest))};
    if (gap_m > axes[widest].gap_m) widest = i;
  }
  // Of the faces that part them now, the one that will part them best. The first has a small
  // advantage, so that the choice between two that lie flat on each other does not flicker.
  std::size_t best = 0;
  double best_m = -far_m;
  for (std::size_t i = 0; i < a.count + b.count; ++i) {
    if (axes[i].gap_m < std::min(axes[widest].gap_m, 0.0) - slop_m) continue;
    const double least_m = std::min(axes[i].gap_m, axes[i].final_gap_m);
    if (least_m <= best_m + 0.1 * slop_m) continue;
    best = i;
    best_m = least_m;
  }

  const auto on_axis = [&](std::size_t i) {
    return i < a.count ? on_face(a, i, b) : reversed(on_face(b, i - a.count, a));
  };
  const Manifold chosen = on_axis(best);
  if (chosen.count > 0) return chosen;
  // On a gentle curve, a face that is nearly as good may lie wholly beside where they meet.
  const Manifold nearest = on_axis(widest);
  return dot(nearest.normal, chosen.normal) > 0.99 ? nearest : chosen;
}

}  // namespace

Manifold find_manifold(const MovingShape& a, const MovingShape& b, double margin_m) {
  const Hull first(a);
  const Hull second(b);
  Manifold manifold = second.count == 1  ? against_circle(first, second)
                      : first.count == 1 ? reversed(against_circle(second, first))
                                         : between_polygons(first, second);
  const auto stays_clear = [&](const ManifoldPoint& point) {
    const double opening_m =
        dot(manifold.normal, second.travel_of(point.on[1]) - first.travel_of(point.on[0]));
    return point.gap_m + std::min(opening_m, 0.0) > margin_m;
  };
  for (std::size_t i = manifold.count; i-- > 0;) {
    if (stays_clear(manifold.points.at(i)))
      manifold.points.at(i) = manifold.points.at(--manifold.count);
  }
  return manifold;
}

double least_distance_m(const MovingShape& a, const MovingShape& b) {
  const Hull first({a.shape, a.frame, {}});
  const Hull second({b.shape, b.frame, {}});
  if (second.count == 1) return against_circle(first, second).points[0].gap_m;
  if (first.count == 1) return against_circle(second, first).points[0].gap_m;
  double widest_m = -far_m;
  for (const auto& [hull, other] : {std::pair{&first, &second}, {&second, &first}}) {
    for (std::size_t face = 0; face < hull->count; ++face)
      widest_m = std::max(widest_m, hull->height_of(hull->lowest_of(*other, face), face));
  }
  return widest_m - resting_distance_m(first, second);
}

}  // namespace salvo::mechanics
