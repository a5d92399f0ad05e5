#include "game/editor/joining.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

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

float weight_n(std::optional<std::size_t> index, const Scene& scene) {
  if (!index || scene.bodies[*index].kind == BodyKind::fixed) return 0;
  const BodyDef& body = scene.bodies[*index];
  return std::max(scene.gravity.Length(), 10.0F) * body.density * area_of(body.shape);
}

/// Between moving bodies the usual torque would throw both in the air.
void suit_motor(JointDef& motor, const Scene& scene) {
  constexpr float driving_speed_m_s = 7;
  motor.speed = 60;
  if (!motor.bodies[1] || weight_n(motor.bodies[0], scene) == 0) return;
  const float reach_m = half_size_of(scene.bodies[*motor.bodies[1]].shape).Length();
  motor.effort = std::ceil(8 * weight_n(motor.bodies[1], scene) * reach_m);
  if (!is_axle(motor, scene)) return;
  const float radius_m = std::get<Circle>(scene.bodies[*motor.bodies[1]].shape).radius_m;
  const float load_n = weight_n(motor.bodies[0], scene) / 2 + weight_n(motor.bodies[1], scene);
  motor.effort = std::ceil(0.9F * load_n * radius_m);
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
  if (joint.has_two_ends() || !joint.bodies[1]) return;
  const b2Vec2 pin = joint.anchors[0];
  const auto wheel = joint.slides() ? std::nullopt : wheel_at(pin, 0.01F, scene);
  if (wheel && wheel != joint.bodies[1]) joint.bodies = {joint.bodies[1], wheel};
  if (joint.bodies[0] || joint.slides()) return;
  joint.bodies[0] = last_moving_body(scene, [&](std::size_t index, const BodyDef& body) {
    // Not what only rests on it, as a load does on a seesaw.
    return index != joint.bodies[1] && body.is_at(pin, near_miss_m / 2);
  });
  if (wheel && !joint.bodies[0]) joint.bodies[0] = chassis_of(scene.bodies[*wheel], scene);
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
  if (kind == JointKind::slider) return joint;
  joint.speed = 2;
  joint.effort = std::max(std::ceil(30 * weight_n(joint.bodies[1], scene)), 1000.0F);
  return joint;
}

bool is_axle(const JointDef& joint, const Scene& scene) {
  return joint.turns() && weight_n(joint.bodies[0], scene) > 0 && joint.bodies[1] &&
         wheel_at(joint.anchors[0], 0.01F, scene) == joint.bodies[1];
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
  if (def.is_terrain()) return "the ground";
  constexpr std::array<std::string_view, std::variant_size_v<Shape>> shapes{"box", "circle",
                                                                            "polygon", "outline"};
  const std::string& material = scene.materials[def.material].name;
  return fmt::format("the {}{} {}", def.kind == BodyKind::fixed ? "static " : "",
                     def.material == no_material ? "plain" : material,
                     shapes.at(def.shape.index()));
}

}  // namespace salvo
