#include "game/editor/moving.hpp"

#include <algorithm>
#include <cmath>

#include "flight/geometry/boxes.hpp"
#include "game/editor/joining.hpp"

namespace salvo {
namespace {

/// `stretch` is along the shape's own axes, and negative to mirror it.
void stretch_shape(Shape& shape, b2Vec2 stretch) {
  const auto stretched = [&](b2Vec2 size) {
    return tidy({size.x * stretch.x, size.y * stretch.y});
  };
  if (auto* box = std::get_if<Box>(&shape)) box->size = b2Abs(stretched(box->size));
  if (auto* circle = std::get_if<Circle>(&shape))
    circle->radius_m = tidy(circle->radius_m * std::min(std::abs(stretch.x), stretch.y));
  if (auto* polygon = std::get_if<Polygon>(&shape)) {
    for (b2Vec2& corner : polygon->points) corner = stretched(corner);
  }
  if (const auto* freeform = std::get_if<Freeform>(&shape)) {
    std::vector<b2Vec2> corners;
    for (const b2Vec2 corner : freeform->corners()) corners.push_back(stretched(corner));
    shape = Freeform(std::move(corners));
  }
}

void move_body(BodyDef& body, const Motion& motion) {
  const float side = motion.mirrors ? -1 : 1;
  body.position = motion.applied_to(body.position);
  body.angle_deg = tidy(std::remainder(side * body.angle_deg + motion.turn_deg, 360.0F));
  if (motion.mirrors) stretch_shape(body.shape, {-1, 1});
  if (motion.scale == b2Vec2(1, 1)) return;
  const b2Rot turn(to_radians(body.angle_deg));
  stretch_shape(body.shape, {std::hypot(motion.scale.x * turn.c, motion.scale.y * turn.s),
                             std::hypot(motion.scale.x * turn.s, motion.scale.y * turn.c)});
}

/// It stays upright.
b2AABB moved(const b2AABB& area, const Motion& motion) {
  const b2Vec2 centre = motion.applied_to(area.GetCenter());
  const b2Vec2 half(motion.scale.x * area.GetExtents().x, motion.scale.y * area.GetExtents().y);
  return {tidy(centre - half), tidy(centre + half)};
}

void move_emitter(EmitterDef& emitter, const Motion& motion) {
  emitter.area = moved(emitter.area, motion);
  const float one = motion.heading(emitter.angle_deg.low);
  const float other = motion.heading(emitter.angle_deg.high);
  emitter.angle_deg = {std::min(one, other), std::max(one, other)};
  if (motion.mirrors) emitter.spin_deg_s = -emitter.spin_deg_s;
}

void move_region(Region& region, const Motion& motion) {
  region.area = moved(region.area, motion);
  if (motion.mirrors) std::reverse(region.surface.begin(), region.surface.end());
  for (b2Vec2& point : region.points) point = motion.applied_to(point);
  if (!region.points.empty()) region.fit_area_to_points();
}

void turn_with_its_body(JointDef& joint, const Motion& motion) {
  if (joint.slides()) joint.axis_deg = motion.heading(joint.axis_deg);
  if (!motion.mirrors || !joint.turns()) return;
  if (joint.limits) joint.limits = Range{-joint.limits->high, -joint.limits->low};
  // A wheel on keys goes on rolling toward the side of the key that is held.
  if (!joint.keys || joint.limits) joint.speed = -joint.speed;
}

void move_joint(JointDef& joint, bool is_selected, const Scene& scene, const Selection& selection,
                const Motion& motion) {
  const std::array on_selected{has_body(selection, joint.bodies[0]),
                               has_body(selection, joint.bodies[1])};
  const bool goes_alone = is_selected && !on_selected[0] && !on_selected[1];
  const bool carries_pin = on_selected.at(joint.bodies[1] ? 1 : 0);
  const float span_before = b2Distance(joint.anchors[0], joint.anchors[1]);
  for (std::size_t end = 0; end < joint.anchors.size(); ++end) {
    const bool follows = joint.has_two_ends()
                             ? on_selected.at(end) || (is_selected && !joint.bodies.at(end))
                             : carries_pin;
    if (follows || goes_alone) joint.anchors.at(end) = motion.applied_to(joint.anchors.at(end));
  }
  if (carries_pin || goes_alone) turn_with_its_body(joint, motion);
  // It keeps its slack, or its tension.
  const float growth_m = b2Distance(joint.anchors[0], joint.anchors[1]) - span_before;
  if (joint.has_two_ends() && growth_m != 0) {
    const bool was_taut = joint.length_m == span_before;
    joint.length_m = was_taut ? b2Distance(joint.anchors[0], joint.anchors[1])
                              : std::max(tidy(joint.length_m + growth_m), 0.01F);
  }
  if (goes_alone) take_hold(joint, scene);
}

}  // namespace

float tidy(float length_m) {
  return std::round(1000 * length_m) / 1000;
}

b2Vec2 tidy(b2Vec2 point) {
  return {tidy(point.x), tidy(point.y)};
}

b2Vec2 Motion::applied_to(b2Vec2 point) const {
  const b2Vec2 arm((mirrors ? -scale.x : scale.x) * (point.x - pivot.x),
                   scale.y * (point.y - pivot.y));
  return tidy(pivot + b2Mul(b2Rot(to_radians(turn_deg)), arm) + shift);
}

float Motion::heading(float angle_deg) const {
  return (mirrors ? 180 - angle_deg : angle_deg) + turn_deg;
}

void move_items(Scene& scene, const Selection& selection, const Motion& motion) {
  using enum Item::Type;
  for (const auto [type, index] : selection) {
    if (type == body) move_body(scene.bodies[index], motion);
    if (type == fill) move_region(scene.fills[index], motion);
    if (type == ground) move_region(scene.grounds[index], motion);
    if (type == a_switch) scene.switches[index].area = moved(scene.switches[index].area, motion);
    if (type == frame) scene.view = moved(opening_view(scene), motion);
    if (type == shot)
      scene.placed_shots[index].position = motion.applied_to(scene.placed_shots[index].position);
  }
  for (std::size_t i = 0; i < scene.emitters.size(); ++i) {
    if (selection.contains({emitter, i}) || has_body(selection, scene.emitters[i].carrier))
      move_emitter(scene.emitters[i], motion);
  }
  for (std::size_t i = 0; i < scene.joints.size(); ++i)
    move_joint(scene.joints[i], selection.contains({joint, i}), scene, selection, motion);
  if (!scene.cannon) return;
  const bool is_carried = has_body(selection, scene.cannon->carrier);
  if (!is_carried && !selection.contains({cannon, 0})) return;
  scene.cannon->position = motion.applied_to(scene.cannon->position);
  if (!is_carried) scene.cannon->carrier = carrier_at(scene.cannon->position, scene);
}

void keep_in_frame(Scene& scene, const Selection& items) {
  if (!scene.view) return;
  for (const Item item : items) {
    const bool is_ground =
        item.type == Item::Type::ground ||
        (item.type == Item::Type::body && scene.is_ground(scene.bodies[item.index]));
    if (is_ground || scene.view->Contains(box_of(scene, item))) continue;
    const b2AABB room = inflated(box_of(scene, item), 1);
    scene.view->Combine({tidy(room.lowerBound), tidy(room.upperBound)});
  }
}

}  // namespace salvo
