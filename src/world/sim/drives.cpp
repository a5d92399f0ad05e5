#include "world/sim/drives.hpp"

#include <box2d/b2_prismatic_joint.h>
#include <box2d/b2_revolute_joint.h>

#include <algorithm>
#include <cmath>

namespace salvo {
namespace {

/// How far a motor that rests should have turned by now. Each turn eases in and out.
double scheduled_angle_rad(const JointDef& motor, double time_s) {
  if (motor.speed == 0) return 0;
  const double turn_s = motor.turn_deg / std::abs(static_cast<double>(motor.speed));
  const double turns = std::floor(time_s / (motor.rest_s + turn_s));
  const double share = std::min((time_s - turns * (motor.rest_s + turn_s)) / turn_s, 1.0);
  return (turns + share * share * (3 - 2 * share)) *
         std::copysign(to_radians(motor.turn_deg), motor.speed);
}

void keep_to_schedule(b2RevoluteJoint& hinge, const JointDef& motor, std::uint64_t ticks_run) {
  // Closer than this it stops, so that what it carries can sleep.
  constexpr double close_enough_rad = 1e-3;
  const double behind_rad =
      scheduled_angle_rad(motor, static_cast<double>(ticks_run) * tick_s) - hinge.GetJointAngle();
  const double top_rad_s = 2 * std::abs(to_radians(motor.speed));
  const double wanted_rad_s =
      std::abs(behind_rad) < close_enough_rad ? 0 : 0.2 * behind_rad / tick_s;
  hinge.SetMotorSpeed(static_cast<float>(std::clamp(wanted_rad_s, -top_rad_s, top_rad_s)));
}

template <class Joint>
void keep_awake_unless_stalled(Joint& joint) {
  constexpr float stalled_speed = 1e-4F;
  const float wanted = joint.GetMotorSpeed();
  const float going = wanted > 0 ? joint.GetJointSpeed() : -joint.GetJointSpeed();
  if (wanted != 0 && going > std::min(stalled_speed, std::abs(wanted) / 2))
    joint.GetBodyB()->SetAwake(true);
}

}  // namespace

void JointDrive::run(b2Joint& joint, const JointDef& def, const Switches& switches) {
  if (def.slides()) {
    auto& piston = static_cast<b2PrismaticJoint&>(joint);
    const int way = direction(def, piston.GetJointTranslation(), switches);
    piston.SetMotorSpeed(static_cast<float>(way) * def.speed);
    keep_awake_unless_stalled(piston);
    return;
  }
  auto& motor = static_cast<b2RevoluteJoint&>(joint);
  const int way = direction(def, motor.GetJointAngle() / to_radians(1), switches);
  if (def.rest_s > 0 && !def.keys && !def.limits) {
    keep_to_schedule(motor, def, ticks_run_ += way);
  } else {
    motor.SetMotorSpeed(static_cast<float>(way) * to_radians(def.speed));
  }
  keep_awake_unless_stalled(motor);
}

int JointDrive::direction(const JointDef& def, float travel, const Switches& switches) {
  if (def.keys) return switches.held(*def.keys);
  if (def.switched_by) {
    if (switches.is_on(*def.switched_by)) return 1;
    return def.limits ? -1 : 0;
  }
  if (!def.limits) return 1;
  const float margin = 0.01F * (def.limits->high - def.limits->low);
  const bool rises = static_cast<float>(stroke_) * def.speed > 0;
  if (rises ? travel >= def.limits->high - margin : travel <= def.limits->low + margin)
    stroke_ = -stroke_;
  return stroke_;
}

void JointDrive::add_state_to(Hasher& hasher) const {
  hasher.add(stroke_, ticks_run_);
}

}  // namespace salvo
