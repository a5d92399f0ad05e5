#pragma once

#include <box2d/b2_joint.h>

#include <cstdint>

#include "world/sim/hasher.hpp"
#include "world/sim/switches.hpp"

namespace salvo {

/// What a motor or a piston is doing.
class JointDrive {
 public:
  /// Call before each step. It sets the joint's speed, and keeps it awake: Box2D puts to sleep
  /// whatever turns at under 2 degrees a second, even if a motor drives it. One that has stalled
  /// may still sleep. Precondition: `def` is_driven(), and `joint` was made from it.
  void run(b2Joint& joint, const JointDef& def, const Switches& switches);
  void add_state_to(Hasher& hasher) const;

 private:
  /// 1 to go at its speed, -1 to go back, or 0. `travel` is in the units of its limits.
  int direction(const JointDef& def, float travel, const Switches& switches);

  int stroke_ = 1;  ///< Of one that goes to and fro.
  std::uint64_t ticks_run_ = 0;
};

}  // namespace salvo
