#include "world/duel/gunnery.hpp"

namespace salvo {
namespace {

/// Of the speed that the cannon gives, the mean that the shots of a round have.
float mean_speed_share(const WeaponDef& weapon) {
  return weapon.count > 1 ? 1 - weapon.speed_spread / 2 : 1;
}

}  // namespace

std::optional<b2Vec2> aim_to_reach(const Simulation& simulation, const WeaponDef& weapon,
                                   b2Vec2 target, float flight_s, float wind) {
  const Cannon& cannon = simulation.cannon();
  const ProjectileDef& kind = simulation.kinds()[weapon.projectile];
  const b2Vec2 acceleration = kind.gravity_scale * simulation.world().GetGravity() +
                              b2Vec2(2 * kind.radius_m * wind / kind.mass_kg(), 0);
  // After n steps of semi-implicit Euler, x = v t + a t (t + dt) / 2.
  const b2Vec2 drift = 0.5F * flight_s * (flight_s + tick_s) * acceleration;

  // The muzzle is where the answer points, so the answer is refined.
  b2Vec2 heading(0, 0);
  float speed = 0;
  for (int round = 0; round < 3; ++round) {
    heading = target - drift - (cannon.position() + Cannon::barrel_length_m * heading);
    speed = heading.Normalize() / flight_s / mean_speed_share(weapon);
  }
  if (speed <= weapon.speed.low || speed > weapon.speed.high) return std::nullopt;
  return (speed - weapon.speed.low) / (weapon.speed.high - weapon.speed.low) *
         cannon.full_power_m() * heading;
}

std::optional<Landing> predict_landing(const Simulation& simulation, const WeaponDef& weapon,
                                       b2Vec2 aim_m, std::vector<b2Vec2>& path) {
  const Cannon& cannon = simulation.cannon();
  ShotDef shot = cannon.launch_toward(cannon.position() + aim_m, weapon, simulation.shots());
  shot.velocity *= mean_speed_share(weapon);
  if (!simulation.shots().predict(shot, path)) return std::nullopt;
  b2Vec2 direction = path.size() > 2 ? path.back() - path[path.size() - 3] : shot.velocity;
  direction.Normalize();
  return Landing{path.back(), direction};
}

float ground_below(const Simulation& simulation, b2Vec2 point, PlayerId ignored) {
  constexpr float depth_m = 25;
  const KindId probe = simulation.cannon().weapons().front().projectile;
  const auto share =
      simulation.shots().cast(probe, point, point - b2Vec2(0, depth_m),
                              simulation.cannons()[ignored].carrier(), Through::liquid);
  return point.y - share.value_or(1) * depth_m - simulation.kinds()[probe].radius_m;
}

}  // namespace salvo
