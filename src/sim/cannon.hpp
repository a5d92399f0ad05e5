#pragma once

#include <span>
#include <vector>

#include "flight/projectiles.hpp"
#include "scene/scene.hpp"

namespace salvo {

/// A shot leaving the muzzle.
struct Launch {
  KindId kind = 0;
  b2Vec2 position{0, 0};
  b2Vec2 velocity{0, 0};
  bool refused = false;  ///< The pool had no body for it.
};

/// The player's gun. It has no body, so nothing can hit it.
class Cannon {
 public:
  static constexpr float barrel_length_m = 2;

  /// `full_power_m` is how far from the cannon the target must be for top speed.
  Cannon(const CannonDef& def, float full_power_m);

  void aim(b2Vec2 target) { target_ = target; }
  void set_trigger(bool down);
  void tick(Projectiles& shots);

  /// What firing at `target` would do. The preview and the real shot both come from here.
  [[nodiscard]] Launch launch_toward(b2Vec2 target, const Projectiles& shots) const;
  [[nodiscard]] b2Vec2 direction_to(b2Vec2 target) const;
  /// 0 to 1.
  [[nodiscard]] float power_for(b2Vec2 target) const;

  [[nodiscard]] b2Vec2 position() const { return def_.position; }
  [[nodiscard]] b2Vec2 target() const { return target_; }
  [[nodiscard]] KindId projectile() const { return def_.projectile; }
  /// Those of the last tick.
  [[nodiscard]] std::span<const Launch> launches() const { return launches_; }

 private:
  void fire_at(b2Vec2 target, Projectiles& shots);

  CannonDef def_;
  float full_power_m_;
  b2Vec2 target_;
  bool trigger_down_ = false;
  double ticks_until_repeat_ = 0;
  std::vector<b2Vec2> clicks_;  ///< Where the cannon pointed at each press since the last tick.
  std::vector<Launch> launches_;
};

}  // namespace salvo
