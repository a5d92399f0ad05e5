#include "world/scene/body_reader.hpp"

#include <box2d/b2_dynamic_tree.h>
#include <fmt/core.h>

#include "flight/geometry/boxes.hpp"
#include "support/text.hpp"
#include "world/scene/value_limits.hpp"

namespace salvo {
namespace {

using limits::angle;
using limits::coordinate;
using limits::density;
constexpr Limits offset{-2 * max_coordinate_m, 2 * max_coordinate_m, "m"};
/// So that a point on an outline counts, despite rounding.
constexpr float origin_slack_m = 0.02F;

/// Counts the pairs of bodies that Box2D's broad-phase would find. A heap of bodies on one spot has
/// a quadratic number, enough to use up all memory in the first step.
class Crowding {
 public:
  static constexpr std::size_t max_pairs = 1'000'000;

  bool add(const b2AABB& box) {
    tree_.Query(this, inflated(box, b2_aabbExtension));
    tree_.CreateProxy(box, nullptr);
    return pairs_ <= max_pairs;
  }
  bool QueryCallback(int /*proxy*/) {  // NOLINT(readability-identifier-naming): Box2D's name
    return ++pairs_ <= max_pairs;
  }

 private:
  b2DynamicTree tree_;
  std::size_t pairs_ = 0;
};

constexpr Limits corner_offset{-1000, 1000, "m"};

Freeform read_freeform(const TomlValue& value, BodyKind kind) {
  std::vector<b2Vec2> corners = value.points(corner_offset);
  if (const auto fault = freeform_fault(corners)) value.fail(*fault);
  Freeform outline(std::move(corners));
  b2AABB box{outline.pieces()[0].points[0], outline.pieces()[0].points[0]};
  for (const Polygon& piece : outline.pieces()) {
    for (const b2Vec2 corner : piece.corners()) box.Combine({corner, corner});
  }
  if (kind == BodyKind::dynamic && !contains(box, {0, 0})) {
    value.fail(
        "a dynamic outline must lie round the point [0, 0]. Give its corners relative to its "
        "position.");
  }
  return outline;
}

Polygon read_polygon(const TomlValue& value, BodyKind kind) {
  const std::vector<b2Vec2> corners = value.points(corner_offset);
  if (const auto fault = polygon_fault(corners)) value.fail(*fault);
  Polygon polygon{.count = corners.size()};
  std::copy(corners.begin(), corners.end(), polygon.points.begin());
  // Box2D finds the inertia by a subtraction that rounds to nothing for a shape far from its
  // origin.
  if (kind == BodyKind::dynamic && !reaches(polygon, {0, 0}, origin_slack_m)) {
    value.fail(
        "a dynamic polygon must hold the point [0, 0]. Give its corners relative to its position.");
  }
  return polygon;
}

Shape read_shape(const TomlValue& table, BodyKind kind) {
  const auto circle = table.find("circle");
  if (const auto outline = table.find("outline")) {
    if (circle || table.find("box") || table.find("polygon"))
      outline->fail("a body has one shape. Remove the others.");
    return read_freeform(*outline, kind);
  }
  if (const auto polygon = table.find("polygon")) {
    if (circle || table.find("box")) polygon->fail("a body has one shape. Remove the others.");
    return read_polygon(*polygon, kind);
  }
  if (!circle)
    return Box{table.require("box", "[1.0, 1.0] (or circle = 0.5)").pair(limits::length)};
  if (table.find("box")) circle->fail("a body has one shape. Remove either box or circle.");
  return Circle{circle->number({0.005, max_coordinate_m, "m"})};
}

void read_grid(const TomlValue& table, BodyDef& body) {
  table.allow_only({"count", "step"});
  const auto counts = table.require("count", "[3, 2]").items("columns and rows, as in [3, 2]", 2);
  const Limits count{1, max_scene_bodies, "bodies"};
  body.grid_count = {counts[0].whole_number(count), counts[1].whole_number(count)};
  body.grid_step = table.require("step", "[1.0, 1.0]").pair(offset);
  const b2Vec2 last = b2Abs(body.position_of(body.copies() - 1));
  if (std::max(last.x, last.y) > max_coordinate_m) {
    table.fail(
        fmt::format("the last copy is past the limit of {} m from the origin. Lower count or step.",
                    max_coordinate_m));
  }
}

BodyDef read_body(const TomlValue& table, const Materials& materials) {
  table.allow_only({"kind", "box", "circle", "polygon", "position", "angle", "density", "friction",
                    "grid", "material", "strength", "outline", "restitution", "colour", "group"});
  BodyDef body;
  body.kind = table.require("kind", "\"static\"").choice<BodyKind>();
  body.shape = read_shape(table, body.kind);
  body.position = table.require("position", "[0.0, 0.0]").pair(coordinate);
  if (const auto v = table.find("material"))
    body.material = static_cast<MaterialId>(v->one_of(materials.names()));
  if (const auto v = table.find("strength")) body.strength = v->number({0.001, 1e6});
  body.density = materials[body.material].density;
  body.friction = materials[body.material].friction;
  if (const auto v = table.find("angle")) body.angle_deg = v->number(angle);
  if (const auto v = table.find("density")) {
    // Zero is how Box2D's own examples write a static body.
    body.density =
        v->number({body.kind == BodyKind::fixed ? 0 : density.low, density.high, density.unit});
  }
  if (const auto v = table.find("friction")) body.friction = v->number(limits::friction);
  if (const auto v = table.find("restitution")) body.restitution = v->number({0, 1});
  if (const auto v = table.find("colour")) body.colour = v->colour();
  if (const auto v = table.find("group")) body.group = v->whole_number({0, 1e9});
  if (const auto v = table.find("grid")) read_grid(*v, body);
  return body;
}

}  // namespace

std::vector<BodyDef> read_bodies(const TomlValue& top, const b2AABB& bounds,
                                 const Materials& materials) {
  std::vector<BodyDef> bodies;
  std::size_t total = 0;
  Crowding crowding;
  for (const TomlValue& table : top.tables("body", max_scene_bodies)) {
    const BodyDef& body = bodies.emplace_back(read_body(table, materials));
    const TomlValue culprit = table.find("grid").value_or(table);
    const bool inside =
        contains(bounds, body.position) && contains(bounds, body.position_of(body.copies() - 1));
    if (!inside && body.kind == BodyKind::dynamic && body.material != no_material) {
      culprit.fail(
          "a body with a material breaks outside the bounds, and this one starts there. Move it, "
          "or widen bounds.");
    }
    total += body.copies() * std::max<std::size_t>(pieces_of(body.shape).size(), 1);
    if (total > max_scene_bodies) {
      culprit.fail(fmt::format("this makes {} bodies, past the limit of {}. Remove some.",
                               with_commas(total), with_commas(max_scene_bodies)));
    }
    for (std::size_t copy = 0; copy < body.copies(); ++copy) {
      if (crowding.add(body.box_of(copy))) continue;
      culprit.fail(
          fmt::format("the bodies overlap in more than the limit of {} pairs. Spread them out.",
                      with_commas(Crowding::max_pairs)));
    }
  }
  return bodies;
}

}  // namespace salvo
