#include "sim/joints.hpp"

#include <box2d/b2_distance_joint.h>
#include <box2d/b2_revolute_joint.h>
#include <box2d/b2_weld_joint.h>

namespace salvo {
namespace {

void create_joint(const JointDef& joint, b2Body* a, b2Body* b, b2World& world) {
  if (joint.kind == JointKind::rope) {
    b2DistanceJointDef rope;
    rope.Initialize(a, b, joint.anchors[0], joint.anchors[1]);
    rope.minLength = 0;  // With no stiffness, only the limits act: it pulls and never pushes.
    rope.length = rope.maxLength = joint.length_m;
    rope.collideConnected = true;
    world.CreateJoint(&rope);
  } else if (joint.kind == JointKind::weld) {
    b2WeldJointDef weld;
    weld.Initialize(a, b, joint.anchors[0]);
    world.CreateJoint(&weld);
  } else {
    b2RevoluteJointDef hinge;
    hinge.Initialize(a, b, joint.anchors[0]);
    hinge.enableMotor = joint.kind == JointKind::motor;
    hinge.motorSpeed = to_radians(joint.speed_deg_s);
    hinge.maxMotorTorque = joint.torque;
    world.CreateJoint(&hinge);
  }
}

}  // namespace

void create_joints(const Scene& scene, std::span<const Prop> props, b2World& world) {
  if (scene.joints.empty()) return;
  const b2BodyDef shapeless;
  b2Body* backdrop = world.CreateBody(&shapeless);
  const auto body_at = [&](std::optional<std::size_t> index) {
    return index ? props[*index].body : backdrop;
  };
  for (const JointDef& joint : scene.joints)
    create_joint(joint, body_at(joint.bodies[0]), body_at(joint.bodies[1]), world);
}

}  // namespace salvo
