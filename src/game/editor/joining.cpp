#include "game/editor/joining.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "game/editor/resting.hpp"
#include "world/scene/joined_bodies.hpp"

namespace salvo {
namespace {

constexpr float near_miss_m = 0.3F;

template <class Test>
std::optional<std::size_t> last_moving_body(const Scene& scene, const Test& passes) {
  for (std::size_t i = scene.bodies.size(); i-- > 0;) {
    if (scene.bodies[i].kind == BodyKind::dynamic && passes(i, scene.bodies[i])) return i;
  }
  return std::nullopt;
}

/// The circle whose centre is within `share` of its radius of a point.
std::optional<std::size_t> wheel_at(b2Vec2 point, float share, const Scene& scene) {
  return last_moving_body(scene, [&](std::size_t /*index*/, const BodyDef& body) {
    const auto* circle = std::get_if<Circle>(&body.shape);
    return circle != nullptr && b2Distance(point, body.position) <= share * circle->radius_m;
  });
}

std::optional<std::size_t> chassis_of(const BodyDef& wheel, const Scene& scene) {
  BodyDef grown = wheel;
  std::get<Circle>(grown.shape).radius_m += near_miss_m;
  std::optional<std::size_t> largest;
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    const BodyDef& body = scene.bodies[i];
    if (body.kind == BodyKind::dynamic && !std::holds_alternative<Circle>(body.shape) &&
        (!largest || area_of(body.shape) > area_of(scene.bodies[*largest].shape)) &&
        b2TestOverlap(body.box_of(0), grown.box_of(0)) && overlap(grown, {0, 0}, body))
      largest = i;
  }
  return largest;
}

/// Whether a pin ties a body to ground that it stands on. Terrain that is narrower than the body,
/// or reaches above its centre, is a post or a wall to swing past.
bool stands_on_ground(const JointDef& pin, const Scene& scene) {
  if (!pin.bodies[0] || !pin.bodies[1]) return false;
  const BodyDef& fixed = scene.bodies[*pin.bodies[0]];
  const BodyDef& moving = scene.bodies[*pin.bodies[1]];
  return fixed.kind == BodyKind::fixed && moving.position.y > pin.anchors[0].y &&
         !fixed.is_at(moving.position, 0) &&
         fixed.box_of(0).GetExtents().x > moving.box_of(0).GetExtents().Length();
}

bool moves(std::optional<std::size_t> index, const Scene& scene) {
  return index && scene.bodies[*index].kind == BodyKind::dynamic;
}

/// By body: whether it is `part`, or is welded to it, directly or through other moving bodies.
/// `apart` is a joint that does not count.
std::vector<bool> welded_to(std::size_t part, const JointDef& apart, const Scene& scene) {
  std::vector<bool> is_welded(scene.bodies.size());
  is_welded[part] = true;
  for (bool grew = true; std::exchange(grew, false);) {
    for (const JointDef& weld : scene.joints) {
      const auto& [a, b] = weld.bodies;
      if (weld.kind != JointKind::weld || &weld == &apart || !moves(a, scene) || !moves(b, scene) ||
          is_welded[a.value()] == is_welded[b.value()])
        continue;
      is_welded[a.value()] = is_welded[b.value()] = grew = true;
    }
  }
  return is_welded;
}

/// Between two bodies that are already one it would do nothing, so it takes the next one down.
void reach_past_welds(JointDef& pin, const Scene& scene) {
  const std::vector<bool> is_welded = welded_to(pin.bodies[1].value(), pin, scene);
  if (!pin.bodies[0] || !is_welded[*pin.bodies[0]]) return;
  std::optional<std::size_t> next;
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    if (!is_welded[i] && scene.bodies[i].is_at(pin.anchors[0], 0.02F)) next = i;
  }
  // A second weld between two parts is a brace, and not a way to fix them to the sky.
  if (next || pin.kind != JointKind::weld) pin.bodies[0] = next;
}

/// The last joint is a new weld. A hinge or a motor that it would lock takes the next body down.
void free_welded_pins(Scene& scene) {
  const JointDef& weld = scene.joints.back();
  for (JointDef& pin : scene.joints) {
    if (pin.turns() && pin.bodies == weld.bodies &&
        b2Distance(pin.anchors[0], weld.anchors[0]) < near_miss_m)
      reach_past_welds(pin, scene);
  }
}

void suit_motor(JointDef& motor, const Scene& scene) {
  constexpr float driving_speed_m_s = 7;
  motor.speed = 60;
  if (!motor.bodies[1] || !is_axle(motor, scene)) return;
  const float radius_m = std::get<Circle>(scene.bodies[*motor.bodies[1]].shape).radius_m;

  // Clockwise, so that the right-hand key goes to the right.
  motor.speed = -std::min(std::round(driving_speed_m_s / radius_m / to_radians(10)) * 10, 3600.0F);
  motor.keys = KeyPair::a_d;
}

}  // namespace

b2Vec2 anchor_for(b2Vec2 pointed, b2Vec2 snapped, const Scene& scene) {
  if (const auto wheel = wheel_at(pointed, 0.55F, scene)) return scene.bodies[*wheel].position;
  const bool would_miss = std::ranges::any_of(scene.bodies, [&](const BodyDef& body) {
    return body.is_at(pointed, 0) && !body.is_at(snapped, 0.02F);
  });
  return would_miss ? b2Vec2(std::round(100 * pointed.x) / 100, std::round(100 * pointed.y) / 100)
                    : snapped;
}

void take_hold(JointDef& joint, const Scene& scene) {
  joint.bodies = bodies_at_anchors(joint, scene.bodies);
  if (joint.has_two_ends()) {
    for (std::size_t end = 0; end < 2; ++end) {
      if (joint.bodies.at(end)) continue;
      joint.bodies.at(end) = last_moving_body(scene, [&](std::size_t index, const BodyDef& body) {
        return index != joint.bodies.at(1 - end) && body.is_at(joint.anchors.at(end), near_miss_m);
      });
    }
    return;
  }
  if (!joint.bodies[1]) return;
  const b2Vec2 pin = joint.anchors[0];
  const auto wheel = joint.slides() ? std::nullopt : wheel_at(pin, 0.01F, scene);
  if (wheel && wheel != joint.bodies[1]) joint.bodies = {joint.bodies[1], wheel};
  if (!joint.bodies[0] && !joint.slides())
    joint.bodies[0] = last_moving_body(scene, [&](std::size_t index, const BodyDef& body) {
      // Not what only rests on it, as a load does on a seesaw.
      return index != joint.bodies[1] && body.is_at(pin, near_miss_m / 2);
    });
  if (wheel && !joint.bodies[0]) joint.bodies[0] = chassis_of(scene.bodies[*wheel], scene);
  reach_past_welds(joint, scene);
}

JointDef new_joint(JointKind kind, b2Vec2 from, b2Vec2 to, const Scene& scene) {
  JointDef joint{kind};
  joint.anchors = {joint.has_two_ends() || joint.slides() ? from : to, joint.slides() ? from : to};
  take_hold(joint, scene);
  if (joint.has_two_ends()) {
    joint.length_m = b2Distance(from, to);
    joint.collide = joint.cuttable = true;
    return joint;
  }
  joint.collide = joint.turns() && stands_on_ground(joint, scene);
  if (kind == JointKind::motor) suit_motor(joint, scene);
  if (!joint.slides()) return joint;
  const b2Vec2 travel = to == from ? b2Vec2(0, 3) : to - from;
  joint.axis_deg = std::round(10 * std::atan2(travel.y, travel.x) / to_radians(1)) / 10;
  joint.limits = Range{0, std::round(100 * travel.Length()) / 100};
  if (kind == JointKind::piston) joint.speed = 2;
  return joint;
}

void add_joint(const JointDef& joint, Scene& scene) {
  scene.joints.push_back(joint);
  if (joint.kind == JointKind::weld) free_welded_pins(scene);
  if (!is_axle(joint, scene)) return;
  // As drawn, a wheel would spin on the spot, and it and its chassis break at the first bump.
  BodyDef& wheel = scene.bodies[joint.bodies[1].value()];
  wheel.friction = std::max(wheel.friction, 1.5F);
  for (BodyDef* part : {&wheel, &scene.bodies[joint.bodies[0].value()]})
    part->strength = std::max(part->strength, 20.0F);
}

bool is_axle(const JointDef& joint, const Scene& scene) {
  return moves(joint.bodies[0], scene) && moves(joint.bodies[1], scene) &&
         is_axle(joint, scene.bodies[joint.bodies[0].value()],
                 scene.bodies[joint.bodies[1].value()]);
}

std::optional<std::size_t> carrier_at(b2Vec2 point, const Scene& scene) {
  for (const float drop_m : {0.0F, 0.4F, 0.8F}) {
    const auto found = last_moving_body(scene, [&](std::size_t /*index*/, const BodyDef& body) {
      return body.is_at(point - b2Vec2(0, drop_m), 0.2F);
    });
    if (found) return found;
  }
  return std::nullopt;
}

std::string describe_body(std::optional<std::size_t> body, const Scene& scene) {
  if (!body) return "the world";
  const BodyDef& def = scene.bodies[*body];
  if (scene.is_ground(def)) return "the ground";
  constexpr std::array<std::string_view, std::variant_size_v<Shape>> shapes{"box", "circle",
                                                                            "polygon", "outline"};
  const std::string& material = scene.materials[def.material].name;
  return fmt::format("the {}{} {}", def.kind == BodyKind::fixed ? "static " : "",
                     def.material == no_material ? "plain" : material,
                     shapes.at(def.shape.index()));
}

}  // namespace salvo
