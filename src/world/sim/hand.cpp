#include "world/sim/hand.hpp"

namespace salvo {

void Hand::grab(b2Vec2 point, std::span<const Prop> props, b2World& world) {
  constexpr float finger_m = 0.2F;
  constexpr float most_acceleration = 1500;
  let_go(world);
  for (const Prop& prop : props) {
    if (!prop.broken && prop.def->kind == BodyKind::dynamic &&
        reaches(prop.def->shape, prop.body->GetLocalPoint(point), finger_m))
      held_ = prop.body;
  }
  if (held_ == nullptr) return;
  const b2BodyDef shapeless;
  if (anchor_ == nullptr) anchor_ = world.CreateBody(&shapeless);
  b2MouseJointDef def;
  def.bodyA = anchor_;
  def.bodyB = held_;
  def.target = point;
  def.maxForce = most_acceleration * held_->GetMass();
  b2LinearStiffness(def.stiffness, def.damping, 5, 0.8F, anchor_, held_);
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
