#include "world/sim/hand.hpp"

namespace salvo {
namespace {

constexpr float most_acceleration = 1500;
constexpr float grip_frequency_hz = 5;
constexpr float grip_damping = 0.8F;

}  // namespace

mechanics::Link grip_link(b2MouseJoint& joint, float mass_kg) {
  using mechanics::Vec2;
  const b2Body& held = *joint.GetBodyB();
  mechanics::Link link{
      .anchors = {Vec2::of(joint.GetTarget()),
                  Vec2::of(held.GetLocalPoint(joint.GetAnchorB()) - held.GetLocalCenter())},
      .effort = most_acceleration * mass_kg,
      .spring = {mass_kg, 2 * b2_pi * grip_frequency_hz, grip_damping}};
  link.add(mechanics::Measure::x, mechanics::Law::dragged, 0);
  link.add(mechanics::Measure::y, mechanics::Law::dragged, 0);
  return link;
}

void Hand::grab(b2Vec2 point, std::span<const Prop> props, b2World& world) {
  constexpr float finger_m = 0.2F;

  let_go(world);
  for (const Prop& prop : props) {
    if (prop.broken || prop.def->kind != BodyKind::dynamic) continue;
    for (const b2Fixture* part = prop.body->GetFixtureList(); part != nullptr;
         part = part->GetNext()) {
      if (distance_to(*part, point) <= finger_m) held_ = prop.body;
    }
  }
  if (held_ == nullptr) return;
  const b2BodyDef shapeless;
  if (anchor_ == nullptr) anchor_ = world.CreateBody(&shapeless);
  b2MouseJointDef def;
  def.bodyA = anchor_;
  def.bodyB = held_;
  def.target = point;
  def.maxForce = most_acceleration * held_->GetMass();
  b2LinearStiffness(def.stiffness, def.damping, grip_frequency_hz, grip_damping, anchor_, held_);
  joint_ = static_cast<b2MouseJoint*>(world.CreateJoint(&def));
  held_->SetAwake(true);
}

void Hand::drag(b2Vec2 point) {
  if (holds()) joint_->SetTarget(point);
}

void Hand::let_go(b2World& world) {
  if (holds()) world.DestroyJoint(joint_);
  held_ = nullptr;
}

void Hand::add_state_to(Hasher& hasher) const {
  if (holds()) hasher.add(held_->GetUserData().pointer, joint_->GetTarget());
}

}  // namespace salvo
