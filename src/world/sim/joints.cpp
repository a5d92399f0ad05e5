#include "world/sim/joints.hpp"

#include <box2d/b2_distance_joint.h>
#include <box2d/b2_prismatic_joint.h>
#include <box2d/b2_revolute_joint.h>
#include <box2d/b2_weld_joint.h>

#include <algorithm>
#include <cmath>

#include "flight/geometry/boxes.hpp"
#include "world/sim/impacts.hpp"

namespace salvo {
namespace {

/// One of a joint's bodies, as the scene began.
struct JointEnd {
  b2Body* body;
  Pose start;

  [[nodiscard]] b2Transform frame() const { return {start.position, b2Rot(start.angle_rad)}; }
};

b2DistanceJointDef line_def(const JointDef& joint, const mechanics::Link& link) {
  b2DistanceJointDef def;
  def.minLength = 0;  // With no stiffness, only the limits act: a rope pulls and never pushes.
  def.length = def.maxLength = joint.length_m;
  if (joint.kind == JointKind::spring) {
    def.maxLength = b2_maxFloat;
    const auto [mass_kg, omega, ratio] = link.spring;
    def.stiffness = static_cast<float>(mass_kg * omega * omega);
    def.damping = static_cast<float>(2 * mass_kg * ratio * omega);
  }
  return def;
}

b2RevoluteJointDef hinge_def(const JointDef& joint, const mechanics::Link& link) {
  b2RevoluteJointDef def;
  def.enableMotor = joint.is_driven();
  def.maxMotorTorque = static_cast<float>(link.effort);
  def.enableLimit = joint.limits.has_value();
  def.lowerAngle = to_radians(joint.limits.value_or(Range()).low);
  def.upperAngle = to_radians(joint.limits.value_or(Range()).high);
  return def;
}

b2PrismaticJointDef slider_def(const JointDef& joint, const mechanics::Link& link,
                               const JointEnd& a) {
  b2PrismaticJointDef def;
  def.localAxisA = b2Rot(to_radians(joint.axis_deg) - a.start.angle_rad).GetXAxis();
  def.enableMotor = joint.is_driven();
  def.maxMotorForce = static_cast<float>(link.effort);
  def.enableLimit = joint.limits.has_value();
  def.lowerTranslation = joint.limits.value_or(Range()).low;
  def.upperTranslation = joint.limits.value_or(Range()).high;
  return def;
}

b2Joint* create_joint(const JointDef& joint, const mechanics::Link& link, const JointEnd& a,
                      const JointEnd& b) {
  const auto create = [&](auto def) {
    def.bodyA = a.body;
    def.bodyB = b.body;
    def.localAnchorA = b2MulT(a.frame(), joint.anchors[0]);
    def.localAnchorB = b2MulT(b.frame(), joint.anchors[1]);
    if constexpr (requires { def.referenceAngle; })
      def.referenceAngle = b.start.angle_rad - a.start.angle_rad;
    def.collideConnected = joint.collide;
    return a.body->GetWorld()->CreateJoint(&def);
  };
  if (joint.has_two_ends()) return create(line_def(joint, link));
  if (joint.turns()) return create(hinge_def(joint, link));
  if (joint.slides()) return create(slider_def(joint, link, a));
  return create(b2WeldJointDef());
}

/// Box2D starts each step from a joint's last impulse. Since its step is overruled, nothing
/// corrects one that has gone wrong, and it can grow without end.
bool has_run_away(b2Joint& joint, const mechanics::Link& link) {
  constexpr double leeway_n_per_kg = 100;
  if (!joint.GetBodyA()->IsAwake() && !joint.GetBodyB()->IsAwake()) return false;
  double borne_n = link.load.length();
  for (const mechanics::Restraint& restraint : link.restraints())
    borne_n = std::max(borne_n, std::abs(restraint.force) / link.metres_per_unit(restraint));
  const double most_n = 4 * borne_n + leeway_n_per_kg * link.bearing_kg;
  return joint.GetReactionForce(ticks_per_second).Length() > most_n ||
         std::abs(joint.GetReactionTorque(ticks_per_second)) > most_n * link.lever_m;
}

}  // namespace

void Joints::create(const Kinds& kinds) {
  if (scene_.joints.empty()) return;
  const b2BodyDef shapeless;
  backdrop_ = world_.CreateBody(&shapeless);
  made_.resize(scene_.joints.size());
  regroup();
  links_ = make_links(scene_, props_, assemblies_);
  for (std::size_t index = 0; index < made_.size(); ++index) create_in_world(index);
  if (std::ranges::none_of(scene_.joints, &JointDef::cuttable)) return;
  constexpr std::size_t usual_most_slashes = 8192;
  slashes_.reserve(usual_most_slashes);
  for (KindId kind = 0; kind < kinds.size(); ++kind) {
    if (kinds.is_the_cannons(kind)) cutting_kinds_.push_back(kind);
  }
}

void Joints::create_in_world(std::size_t index) {
  const JointDef& def = scene_.joints[index];
  const auto end_at = [&](std::optional<std::size_t> number) {
    if (!number) return JointEnd{backdrop_, {}};
    const Prop& prop = props_.all()[*number];
    return JointEnd{prop.body, {prop.origin, to_radians(prop.def->angle_deg)}};
  };
  made_[index].joint =
      create_joint(def, links_[index], end_at(def.bodies[0]), end_at(def.bodies[1]));
  made_[index].joint->GetUserData().pointer = index + 1;
}

void Joints::before_step(const Switches& switches, Events& events) {
  std::size_t holding = 0;
  for (std::size_t index = 0; index < made_.size(); ++index) {
    if (!holds(index)) continue;
    const JointDef& def = scene_.joints[index];
    if (def.is_driven()) {
      run_drive(index, switches);
    } else if ((def.keys && switches.held(*def.keys) != 0) ||
               (def.switched_by && switches.is_on(*def.switched_by))) {
      snap(index, anchors(index, 1)[1], events);
    }
    holding += holds(index) ? 1 : 0;
  }
  if (holding != holding_.size()) regroup();
}

void Joints::regroup() {
  holding_.clear();
  for (std::size_t index = 0; index < made_.size(); ++index) {
    if (holds(index)) holding_.push_back(&scene_.joints[index]);
  }
  assemblies_.regroup(holding_, world_);
}

void Joints::run_drive(std::size_t index, const Switches& switches) {
  const JointDef& def = scene_.joints[index];
  const auto run = [&](auto& joint, float travel) {
    const float speed = made_[index].drive.next_speed(def, travel, switches);
    mechanics::Link& link = links_[index];
    link.restraints().back().value = speed;
    // Box2D's motor would press against its own limit, and jam. A change wakes the bodies.
    joint.SetMotorSpeed(static_cast<float>(link.driven_travel(travel, tick_s)) / tick_s);
  };
  if (def.slides()) {
    auto& piston = static_cast<b2PrismaticJoint&>(*made_[index].joint);
    run(piston, piston.GetJointTranslation());
  } else {
    auto& motor = static_cast<b2RevoluteJoint&>(*made_[index].joint);
    run(motor, motor.GetJointAngle());
  }
}

float Joints::mass_joined_to(std::size_t prop) const {
  return assemblies_.has(prop) ? assemblies_.machine_of(prop).mass_kg
                               : props_.all()[prop].body->GetMass();
}

void Joints::after_step(const Projectiles& shots, Events& events) {
  gather_slashes(shots);
  for (std::size_t index = 0; index < made_.size(); ++index) {
    const JointDef& def = scene_.joints[index];
    if (!holds(index)) continue;
    if (load_n(index) > def.breaking_load_n.value_or(b2_maxFloat)) {
      snap(index, anchors(index, 1)[1], events);
    } else if (const auto place = def.cuttable ? find_cut(index, slashes_) : std::nullopt) {
      snap(index, *place, events);
    } else if (has_run_away(*made_[index].joint, links_[index])) {
      world_.DestroyJoint(made_[index].joint);
      create_in_world(index);
    }
  }
}

bool Joints::holds(std::size_t index) const {
  const auto is_broken = [this](std::optional<std::size_t> body) {
    return body && props_.all()[*body].broken;
  };
  return !made_[index].has_snapped && std::ranges::none_of(scene_.joints[index].bodies, is_broken);
}

std::array<b2Vec2, 2> Joints::anchors(std::size_t index, float alpha) const {
  const JointDef& def = scene_.joints[index];
  std::array<b2Vec2, 2> points = def.anchors;
  for (std::size_t end = 0; end < points.size(); ++end) {
    if (!def.bodies.at(end)) continue;
    const Prop& prop = props_.all()[*def.bodies.at(end)];
    points.at(end) = prop.carry(points.at(end), prop.pose_at(alpha));
  }
  return points;
}

void Joints::gather_slashes(const Projectiles& shots) {
  constexpr float half_thickness_m = 0.08F;
  slashes_.clear();
  if (cutting_kinds_.empty()) return;
  const auto note = [&](const Shot& shot) {
    if (shot.velocity.Length() >= harmless_speed)
      slashes_.push_back({{shot.previous_position, shot.position},
                          shots.kind(shot.kind).radius_m + half_thickness_m});
  };
  for (const KindId kind : cutting_kinds_) shots.for_each({.kind = kind}, note);
  for (const Ending& ending : shots.endings()) {
    if (std::ranges::binary_search(cutting_kinds_, ending.shot.kind)) note(ending.shot);
  }
}

RopeCurve Joints::curve(std::size_t index, float alpha) const {
  const JointDef& def = scene_.joints[index];
  const auto ends = anchors(index, alpha);
  return rope_curve(ends[0], ends[1], def.kind == JointKind::rope ? def.length_m : 0);
}

void Joints::cut_along(const Segment& path, float reach_m, Events& events) {
  const std::array slash{Slash{path, reach_m}};
  for (std::size_t index = 0; index < made_.size(); ++index) {
    if (!holds(index) || !scene_.joints[index].has_two_ends()) continue;
    if (const auto place = find_cut(index, slash)) snap(index, *place, events);
  }
}

void Joints::recentre(std::size_t prop, b2Vec2 shift) {
  for (std::size_t index = 0; index < links_.size(); ++index) {
    for (std::size_t end = 0; end < 2; ++end) {
      mechanics::Vec2& anchor = links_[index].anchors.at(end);
      if (scene_.joints[index].bodies.at(end) == prop) anchor = anchor - mechanics::Vec2::of(shift);
    }
  }
}

std::optional<b2Vec2> Joints::find_cut(std::size_t index, std::span<const Slash> slashes) const {
  if (slashes.empty()) return std::nullopt;
  const RopeCurve rope = curve(index, 1);
  const b2AABB around = box_round(rope);
  for (const auto& [path, reach_m] : slashes) {
    if (!b2TestOverlap(inflated(around, reach_m), box_between(path.from, path.to))) continue;
    for (std::size_t i = 1; i < rope.size(); ++i) {
      if (path.distance_to(Segment{rope.at(i - 1), rope.at(i)}) <= reach_m) return rope.at(i);
    }
  }
  return std::nullopt;
}

void Joints::snap(std::size_t index, b2Vec2 place, Events& events) {
  world_.DestroyJoint(made_[index].joint);
  made_[index].has_snapped = true;
  events.push_back({Event::Type::snapped, place});
}

void Joints::add_state_to(Hasher& hasher) const {
  for (const Made& made : made_) {
    hasher.add(made.has_snapped);
    made.drive.add_state_to(hasher);
  }
}

}  // namespace salvo
