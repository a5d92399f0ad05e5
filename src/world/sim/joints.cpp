#include "world/sim/joints.hpp"

#include <box2d/b2_distance_joint.h>
#include <box2d/b2_prismatic_joint.h>
#include <box2d/b2_revolute_joint.h>
#include <box2d/b2_weld_joint.h>

#include <algorithm>

#include "flight/geometry/boxes.hpp"
#include "world/sim/impacts.hpp"
#include "world/sim/rope_curve.hpp"

namespace salvo {
namespace {

b2DistanceJointDef line_def(const JointDef& joint, b2Body* a, b2Body* b) {
  b2DistanceJointDef def;
  def.Initialize(a, b, joint.anchors[0], joint.anchors[1]);
  def.minLength = 0;  // With no stiffness, only the limits act: a rope pulls and never pushes.
  def.length = def.maxLength = joint.length_m;
  if (joint.kind == JointKind::spring) {
    def.maxLength = b2_maxFloat;
    b2LinearStiffness(def.stiffness, def.damping, joint.frequency_hz, joint.damping, a, b);
  }
  return def;
}

b2RevoluteJointDef hinge_def(const JointDef& joint, b2Body* a, b2Body* b) {
  b2RevoluteJointDef def;
  def.Initialize(a, b, joint.anchors[0]);
  def.enableMotor = joint.is_driven();
  def.motorSpeed = to_radians(joint.speed);
  def.maxMotorTorque = joint.effort;
  def.enableLimit = joint.limits.has_value();
  def.lowerAngle = to_radians(joint.limits.value_or(Range()).low);
  def.upperAngle = to_radians(joint.limits.value_or(Range()).high);
  return def;
}

b2PrismaticJointDef slider_def(const JointDef& joint, b2Body* a, b2Body* b) {
  b2PrismaticJointDef def;
  def.Initialize(a, b, joint.anchors[0], b2Rot(to_radians(joint.axis_deg)).GetXAxis());
  def.enableMotor = joint.is_driven();
  def.maxMotorForce = joint.effort;
  def.enableLimit = joint.limits.has_value();
  def.lowerTranslation = joint.limits.value_or(Range()).low;
  def.upperTranslation = joint.limits.value_or(Range()).high;
  return def;
}

b2Joint* create_joint(const JointDef& joint, b2Body* a, b2Body* b, b2World& world) {
  const auto create = [&](auto def) {
    def.collideConnected = joint.collide;
    return world.CreateJoint(&def);
  };
  if (joint.has_two_ends()) return create(line_def(joint, a, b));
  if (joint.turns()) return create(hinge_def(joint, a, b));
  if (joint.slides()) return create(slider_def(joint, a, b));
  b2WeldJointDef weld;
  weld.Initialize(a, b, joint.anchors[0]);
  return create(weld);
}

}  // namespace

void Joints::create(const Kinds& kinds) {
  if (scene_.joints.empty()) return;
  const b2BodyDef shapeless;
  b2Body* backdrop = world_.CreateBody(&shapeless);
  const auto body_at = [&](std::optional<std::size_t> index) {
    return index ? props_.all()[*index].body : backdrop;
  };
  for (const JointDef& def : scene_.joints)
    made_.push_back({create_joint(def, body_at(def.bodies[0]), body_at(def.bodies[1]), world_)});
  if (std::ranges::none_of(scene_.joints, &JointDef::cuttable)) return;
  constexpr std::size_t usual_most_slashes = 8192;
  slashes_.reserve(usual_most_slashes);
  for (KindId kind = 0; kind < kinds.size(); ++kind) {
    if (kinds.is_the_cannons(kind)) cutting_kinds_.push_back(kind);
  }
}

void Joints::before_step(const Switches& switches, Events& events) {
  for (std::size_t index = 0; index < made_.size(); ++index) {
    if (!holds(index)) continue;
    const JointDef& def = scene_.joints[index];
    if (def.is_driven()) {
      made_[index].drive.run(*made_[index].joint, def, switches);
    } else if ((def.keys && switches.held(*def.keys) != 0) ||
               (def.switched_by && switches.is_on(*def.switched_by))) {
      snap(index, anchors(index, 1)[1], events);
    }
  }
}

void Joints::after_step(const Projectiles& shots, Events& events) {
  gather_slashes(shots);
  for (std::size_t index = 0; index < made_.size(); ++index) {
    const JointDef& def = scene_.joints[index];
    if (!(def.breaking_load_n || def.cuttable) || !holds(index)) continue;
    const float load_n = made_[index].joint->GetReactionForce(ticks_per_second).Length();
    if (load_n > def.breaking_load_n.value_or(b2_maxFloat)) {
      snap(index, anchors(index, 1)[1], events);
    } else if (const auto place = def.cuttable ? find_cut(index) : std::nullopt) {
      snap(index, *place, events);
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

std::optional<b2Vec2> Joints::find_cut(std::size_t index) const {
  if (slashes_.empty()) return std::nullopt;
  const JointDef& def = scene_.joints[index];
  const auto ends = anchors(index, 1);
  const RopeCurve rope =
      rope_curve(ends[0], ends[1], def.kind == JointKind::rope ? def.length_m : 0);
  b2AABB around{rope[0], rope[0]};
  for (const b2Vec2 point : rope) around.Combine({point, point});

  for (const auto& [path, reach_m] : slashes_) {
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
