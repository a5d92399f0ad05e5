#include "game/editor/resting.hpp"

#include <algorithm>

#include "flight/geometry/boxes.hpp"
#include "game/editor/moving.hpp"

namespace salvo {
namespace {

/// More than this are moved as they are, to keep a drag quick.
constexpr std::size_t most_rested_items = 200;

/// How far up `body` must go to rest on `other`, which may be negative.
std::optional<float> lift_onto(const BodyDef& body, const BodyDef& other, float reach_m) {
  if (overlap(body, {0, reach_m}, other) || !overlap(body, {0, -reach_m}, other))
    return std::nullopt;
  Range lift{-reach_m, reach_m};
  for (int halving = 0; halving < 13; ++halving) {
    const float middle = (lift.low + lift.high) / 2;
    (overlap(body, {0, middle}, other) ? lift.low : lift.high) = middle;
  }
  return lift.high - b2_linearSlop;  // As far in as Box2D lets things settle.
}

}  // namespace

bool overlap(const BodyDef& body, b2Vec2 shift, const BodyDef& other) {
  const b2Transform pose(body.position + shift, b2Rot(to_radians(body.angle_deg)));
  const b2Transform others_pose(other.position, b2Rot(to_radians(other.angle_deg)));
  bool found = false;
  for_each_box2d_shape(body.shape, [&](const b2Shape& mine) {
    for_each_box2d_shape(other.shape, [&](const b2Shape& theirs) {
      found = found || b2TestOverlap(&mine, 0, &theirs, 0, pose, others_pose);
    });
  });
  return found;
}

void rest_on_surface(Scene& scene, const Selection& selection, float reach_m) {
  if (selection.empty() || selection.size() > most_rested_items) return;
  const b2AABB region = inflated(box_of(scene, selection), reach_m + 0.1F);
  std::optional<float> lift_m;
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    const BodyDef& other = scene.bodies[i];
    if (!b2TestOverlap(region, other.box_of(0)) || has_body(selection, i)) continue;
    for (const Item item : selection) {
      if (item.type != Item::Type::body) break;
      const BodyDef& body = scene.bodies[item.index];
      // What is being drawn may have no size yet.
      if (body.kind == BodyKind::dynamic && area_of(body.shape) > 1e-3F)
        lift_m = std::max(lift_m, lift_onto(body, other, reach_m));
    }
  }
  if (lift_m) move_items(scene, selection, {.shift = {0, *lift_m}});
}

std::optional<float> surface_near(const Scene& scene, b2Vec2 point, float reach_m) {
  const BodyDef probe{.shape = Circle{b2_linearSlop}, .position = point};
  std::optional<float> lift_m;
  for (const BodyDef& other : scene.bodies) {
    if (contains(inflated(other.box_of(0), reach_m), point))
      lift_m = std::max(lift_m, lift_onto(probe, other, reach_m));
  }
  return lift_m ? std::optional(tidy(point.y + *lift_m - b2_polygonRadius)) : std::nullopt;
}

}  // namespace salvo
