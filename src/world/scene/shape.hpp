#pragma once

#include <box2d/b2_shape.h>

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace salvo {

struct Box {
  b2Vec2 size{1, 1};  ///< Full width and height.

  bool operator==(const Box&) const = default;
};
struct Circle {
  float radius_m = 0.5F;

  bool operator==(const Circle&) const = default;
};
struct Polygon {
  static constexpr std::size_t max_corners = 8;

  std::array<b2Vec2, max_corners> points{};
  std::size_t count = 0;

  /// Relative to the body's position, going round either way.
  [[nodiscard]] std::span<const b2Vec2> corners() const { return std::span(points).first(count); }
  /// Precondition: there are no more than `max_corners`.
  static Polygon of(std::span<const b2Vec2> corners);
  bool operator==(const Polygon& other) const {
    return std::ranges::equal(corners(), other.corners());
  }
};
/// An outline that may be concave. Box2D has only convex shapes, so it is made of several.
class Freeform {
 public:
  static constexpr std::size_t max_corners = 100;

  /// With corners that have a freeform_fault(), it may lack pieces.
  explicit Freeform(std::vector<b2Vec2> corners);

  [[nodiscard]] std::span<const b2Vec2> corners() const { return parts_->corners; }
  [[nodiscard]] std::span<const Polygon> pieces() const { return parts_->pieces; }
  bool operator==(const Freeform& other) const {
    return std::ranges::equal(corners(), other.corners());
  }

 private:
  struct Parts {
    std::vector<b2Vec2> corners;
    std::vector<Polygon> pieces;
  };
  std::shared_ptr<const Parts> parts_;  ///< The editor copies a scene on every move of the pointer.
};
using Shape = std::variant<Box, Circle, Polygon, Freeform>;

/// None for a box or a circle.
std::span<const b2Vec2> corners_of(const Shape& shape);
/// The convex polygons that make it up. None for a box or a circle.
std::span<const Polygon> pieces_of(const Shape& shape);
void for_each_box2d_shape(const Shape& shape, const std::function<void(const b2Shape&)>& visit);
/// By the even-odd rule.
bool encloses(std::span<const b2Vec2> corners, b2Vec2 point);
/// Precondition: there is a point.
b2AABB box_round(std::span<const b2Vec2> points);
b2AABB box_round(const Shape& shape, const b2Transform& pose);

/// Positive if the corners go anticlockwise.
float signed_area(std::span<const b2Vec2> corners);

/// Of the smallest box about the body's position that holds the shape.
b2Vec2 half_size_of(const Shape& shape);
float area_of(const Shape& shape);
/// `point` is in the shape's own frame.
bool reaches(const Shape& shape, b2Vec2 point, float slack_m);

/// Whether a convex shape holds its own origin, or the box round any other does.
bool lies_round_origin(const Shape& shape);
/// Why Box2D could not use these corners as they are, if it could not, with the remedy.
std::optional<std::string> polygon_fault(std::span<const b2Vec2> corners);
std::optional<std::string> freeform_fault(std::span<const b2Vec2> corners);

}  // namespace salvo
