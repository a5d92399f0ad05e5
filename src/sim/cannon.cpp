#include "sim/cannon.hpp"

#include <algorithm>
#include <cmath>

namespace salvo {
namespace {

/// Longer than any click, so that a click is always one shot.
constexpr double ticks_before_rapid_fire = 15;

}  // namespace

Cannon::Cannon(const CannonDef& def, float full_power_m)
    : def_(def),
      full_power_m_(full_power_m),
      target_(def.position + full_power_m * b2Vec2(0.6F, 0.4F)) {
  clicks_.reserve(16);
  launches_.reserve(16);
}

void Cannon::set_trigger(bool down) {
  if (down && !trigger_down_) {
    clicks_.push_back(target_);
    ticks_until_repeat_ =
        std::max(ticks_before_rapid_fire, ticks_per_second / std::max(def_.per_second, 1e-9));
  }
  trigger_down_ = down;
}

void Cannon::tick(Projectiles& shots) {
  launches_.clear();
  for (const b2Vec2 target : clicks_) fire_at(target, shots);
  clicks_.clear();
  if (!trigger_down_) return;
  if (ticks_until_repeat_ <= 0) {
    fire_at(target_, shots);
    ticks_until_repeat_ += ticks_per_second / def_.per_second;
  }
  --ticks_until_repeat_;
}

Launch Cannon::launch_toward(b2Vec2 target, const Projectiles& shots) const {
  const b2Vec2 direction = direction_to(target);
  const b2Vec2 muzzle = def_.position + barrel_length_m * direction;
  // A barrel that pokes through a wall must not put the shot on its far side.
  const float clear_share = shots.cast(def_.projectile, def_.position, muzzle).value_or(1);
  return {def_.projectile, def_.position + clear_share * barrel_length_m * direction,
          std::lerp(def_.speed.low, def_.speed.high, power_for(target)) * direction};
}

b2Vec2 Cannon::direction_to(b2Vec2 target) const {
  b2Vec2 direction = target - def_.position;
  return direction.Normalize() > 0 ? direction : b2Vec2(1, 0);
}

float Cannon::power_for(b2Vec2 target) const {
  return std::min(b2Distance(target, def_.position) / full_power_m_, 1.0F);
}

void Cannon::fire_at(b2Vec2 target, Projectiles& shots) {
  Launch& launch = launches_.emplace_back(launch_toward(target, shots));
  launch.refused = !shots.fire(launch.kind, launch.position, launch.velocity);
}

}  // namespace salvo
