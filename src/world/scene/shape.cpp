#include "world/scene/shape.hpp"

#include <box2d/b2_circle_shape.h>
#include <box2d/b2_polygon_shape.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "flight/geometry/boxes.hpp"
#include "world/scene/convex_pieces.hpp"
#include "world/scene/segment.hpp"

namespace salvo {
namespace {

/// Box2D welds corners that are closer than a quarter of this.
constexpr float least_gap_m = 0.01F;

/// How far a point is on the inner side of the edge that starts at corner `edge`.
float depth_behind(std::span<const b2Vec2> corners, std::size_t edge, b2Vec2 point) {
  b2Vec2 along = corners[(edge + 1) % corners.size()] - corners[edge];
  along.Normalize();
  return (signed_area(corners) < 0 ? -1.0F : 1.0F) * b2Cross(along, point - corners[edge]);
}

bool piece_reaches(const Polygon& piece, b2Vec2 point, float slack_m) {
  for (std::size_t edge = 0; edge < piece.count; ++edge) {
    if (depth_behind(piece.corners(), edge, point) < -slack_m) return false;
  }
  return true;
}

}  // namespace

Polygon Polygon::of(std::span<const b2Vec2> corners) {
  Polygon polygon{.count = corners.size()};
  std::ranges::copy(corners, polygon.points.begin());
  return polygon;
}

Freeform::Freeform(std::vector<b2Vec2> corners) {
  std::vector<Polygon> pieces = convex_pieces(corners);
  parts_ = std::make_shared<const Parts>(Parts{std::move(corners), std::move(pieces)});
}

std::span<const b2Vec2> corners_of(const Shape& shape) {
  if (const auto* polygon = std::get_if<Polygon>(&shape)) return polygon->corners();
  if (const auto* freeform = std::get_if<Freeform>(&shape)) return freeform->corners();
  return {};
}

std::span<const Polygon> pieces_of(const Shape& shape) {
  if (const auto* polygon = std::get_if<Polygon>(&shape)) return {polygon, 1};
  if (const auto* freeform = std::get_if<Freeform>(&shape)) return freeform->pieces();
  return {};
}

void for_each_box2d_shape(const Shape& shape, const std::function<void(const b2Shape&)>& visit) {
  if (const auto* circle = std::get_if<Circle>(&shape)) {
    b2CircleShape round;
    round.m_radius = circle->radius_m;
    visit(round);
  }
  b2PolygonShape polygon;
  if (const auto* box = std::get_if<Box>(&shape)) {
    polygon.SetAsBox(box->size.x / 2, box->size.y / 2);
    visit(polygon);
  }
  for (const Polygon& piece : pieces_of(shape)) {
    polygon.Set(piece.points.data(), static_cast<int>(piece.count));
    visit(polygon);
  }
}

bool encloses(std::span<const b2Vec2> corners, b2Vec2 point) {
  bool is_inside = false;
  b2Vec2 from = corners.back();
  for (const b2Vec2 to : corners) {
    if ((from.y > point.y) != (to.y > point.y) &&
        (b2Cross(to - from, point - from) > 0) == (to.y > from.y))
      is_inside = !is_inside;
    from = to;
  }
  return is_inside;
}

b2AABB box_round(std::span<const b2Vec2> points) {
  b2AABB box{points.front(), points.front()};
  for (const b2Vec2 point : points) box.Combine({point, point});
  return box;
}

b2AABB box_round(const Shape& shape, const b2Transform& pose) {
  if (const auto corners = corners_of(shape); !corners.empty()) {
    b2AABB box{b2Mul(pose, corners[0]), b2Mul(pose, corners[0])};
    for (const b2Vec2 corner : corners) box.Combine({b2Mul(pose, corner), b2Mul(pose, corner)});
    return box;
  }
  b2Vec2 half = half_size_of(shape);
  if (std::holds_alternative<Box>(shape)) {
    const b2Vec2 axis = b2Abs(pose.q.GetXAxis());
    half = {b2Dot(axis, half), axis.y * half.x + axis.x * half.y};
  }
  return {pose.p - half, pose.p + half};
}

float signed_area(std::span<const b2Vec2> corners) {
  float twice = 0;
  for (std::size_t i = 1; i + 1 < corners.size(); ++i)
    twice += b2Cross(corners[i] - corners[0], corners[i + 1] - corners[0]);
  return twice / 2;
}

b2Vec2 half_size_of(const Shape& shape) {
  if (const auto* box = std::get_if<Box>(&shape)) return 0.5F * box->size;
  if (const auto* circle = std::get_if<Circle>(&shape)) return circle->radius_m * b2Vec2(1, 1);
  b2Vec2 half(0, 0);
  for (const b2Vec2 corner : corners_of(shape)) half = b2Max(half, b2Abs(corner));
  return half;
}

float area_of(const Shape& shape) {
  if (const auto corners = corners_of(shape); !corners.empty())
    return std::abs(signed_area(corners));
  const b2Vec2 half = half_size_of(shape);
  return half.x * half.y * (std::holds_alternative<Box>(shape) ? 4 : b2_pi);
}

bool reaches(const Shape& shape, b2Vec2 point, float slack_m) {
  if (const auto* circle = std::get_if<Circle>(&shape))
    return point.Length() <= circle->radius_m + slack_m;
  const b2Vec2 beyond = b2Abs(point) - half_size_of(shape);
  if (std::max(beyond.x, beyond.y) > slack_m) return false;
  if (const auto* polygon = std::get_if<Polygon>(&shape))
    return piece_reaches(*polygon, point, slack_m);
  // Slack round a thin piece would reach far past its tip, so it is taken from the outline.
  const auto corners = corners_of(shape);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (Segment{corners[i], corners[(i + 1) % corners.size()]}.distance_to(point) <= slack_m)
      return true;
  }
  const auto pieces = pieces_of(shape);
  return corners.empty() || std::any_of(pieces.begin(), pieces.end(), [&](const Polygon& piece) {
           return piece_reaches(piece, point, 1e-4F);
         });
}

bool lies_round_origin(const Shape& shape) {
  constexpr float slack_m = 0.02F;  // So that a point on an outline counts, despite rounding.
  if (!std::holds_alternative<Freeform>(shape)) return reaches(shape, {0, 0}, slack_m);
  return contains(box_round(corners_of(shape)), {0, 0});
}

std::optional<std::string> freeform_fault(std::span<const b2Vec2> corners) {
  const std::size_t count = corners.size();
  if (count < 3 || count > Freeform::max_corners)
    return fmt::format("an outline has from 3 to {} corners. Add or remove some.",
                       Freeform::max_corners);
  const auto side = [&](std::size_t i) { return Segment{corners[i], corners[(i + 1) % count]}; };
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t other = i + 2; other < count - (i == 0 ? 1 : 0); ++other) {
      if (side(i).distance_to(side(other)) < least_gap_m)
        return "the outline crosses or touches itself. Go round the shape just once.";
    }
  }
  if (convex_pieces(corners).empty()) return "the outline has no area. Make it wider.";
  return std::nullopt;
}

std::optional<std::string> polygon_fault(std::span<const b2Vec2> corners) {
  const std::size_t count = corners.size();
  if (count < 3 || count > Polygon::max_corners)
    return "a polygon has from 3 to 8 corners. Add or remove some.";
  for (std::size_t edge = 0; edge < count; ++edge) {
    for (std::size_t other = 2; other < count; ++other) {
      const float depth_m = depth_behind(corners, edge, corners[(edge + other) % count]);
      if (depth_m < -least_gap_m)
        return "the polygon is not convex. Move its corners outward, or make it from two.";
      if (depth_m < least_gap_m)
        return "three corners of the polygon are in line, or two are on one spot. Move or remove "
               "one.";
    }
  }
  return std::nullopt;
}

}  // namespace salvo
