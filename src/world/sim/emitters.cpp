#include "world/sim/emitters.hpp"

#include <cmath>

#include "world/sim/homing.hpp"

namespace salvo {
namespace {

std::uint64_t shots_before(std::uint64_t tick, double per_second) {
  // The nudge keeps a product such as 0.1 × 600 from falling just short of its whole number.
  return static_cast<std::uint64_t>(per_second * static_cast<double>(tick) / ticks_per_second +
                                    1e-6);
}

bool fire_emission(Emission shot, KindId kind, ObstacleId target, const Prop* carrier,
                   Projectiles& shots) {
  ShotDef def{.kind = kind, .position = shot.position, .velocity = shot.velocity, .target = target};
  if (carrier != nullptr) {
    const Pose pose = carrier->pose();
    def.position = carrier->carry(shot.position, pose);
    def.velocity =
        b2Mul(b2Rot(pose.angle_rad - to_radians(carrier->def->angle_deg)), shot.velocity);
    def.owner = carrier->obstacle;
  }
  return static_cast<bool>(shots.fire(def));
}

}  // namespace

Emission emit_from(const EmitterDef& emitter, float turn_deg, Random random) {
  const float x = random.between(emitter.area.lowerBound.x, emitter.area.upperBound.x);
  const float y = random.between(emitter.area.lowerBound.y, emitter.area.upperBound.y);
  const b2Rot heading(
      to_radians(turn_deg + random.between(emitter.angle_deg.low, emitter.angle_deg.high)));
  const float speed = random.between(emitter.speed.low, emitter.speed.high);
  return {{x, y}, speed * heading.GetXAxis()};
}

void run_emitters(const Scene& scene, const Settings& settings, std::uint64_t tick, bool hold_fire,
                  const Switches& switches, std::span<const Prop> props, Projectiles& shots) {
  Random emitter_seeds(settings.seed);
  for (const EmitterDef& emitter : scene.emitters) {
    const std::uint64_t seed = emitter_seeds.bits();
    const Prop* carrier = emitter.carrier ? &props[*emitter.carrier] : nullptr;
    if ((emitter.switched_by && !switches.is_on(*emitter.switched_by)) ||
        (carrier != nullptr && carrier->broken))
      continue;
    const double per_second = emitter.per_second * settings.rate_scale;
    const auto turn_deg = static_cast<float>(
        std::fmod(emitter.spin_deg_s * static_cast<double>(tick) / ticks_per_second, 360));
    const std::uint64_t end = shots_before(tick + 1, per_second);
    const std::uint64_t first = shots_before(tick, per_second);
    if (hold_fire) {
      shots.count_dropped(emitter.projectile, end - first);
      continue;
    }
    if (first == end) continue;
    const KindId kind = emitter.projectile;
    const ObstacleId target = homing_target(shots, kind, emitter.area.GetCenter());
    for (std::uint64_t serial = first; serial < end; ++serial) {
      if (fire_emission(emit_from(emitter, turn_deg, Random(seed, serial)), kind, target, carrier,
                        shots))
        continue;
      // Nothing ends until the step, so the rest would be refused as well.
      shots.count_dropped(kind, end - serial - 1);
      break;
    }
  }
}

}  // namespace salvo
