#include "world/sim/emitters.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "flight/geometry/boxes.hpp"
#include "world/sim/homing.hpp"

namespace salvo {
namespace {

std::uint64_t shots_before(std::uint64_t tick, double per_second) {
  // The nudge keeps a product such as 0.1 × 600 from falling just short of its whole number.
  return static_cast<std::uint64_t>(per_second * static_cast<double>(tick) / ticks_per_second +
                                    1e-6);
}

/// 1 if it runs as it was drawn, -1 if the other way, and 0 if not at all.
int direction_of(const EmitterDef& emitter, const Switches& switches) {
  if (emitter.keys) return switches.held(*emitter.keys);
  return !emitter.switched_by || switches.is_on(*emitter.switched_by) ? 1 : 0;
}

void push_carrier(const EmitterDef& emitter, float turn_deg, const Prop& carrier) {
  const Pose pose = carrier.pose();
  const float drawn_deg = std::midpoint(emitter.angle_deg.low, emitter.angle_deg.high);
  const b2Rot heading(pose.angle_rad + to_radians(drawn_deg + turn_deg - carrier.def->angle_deg));
  carrier.body->ApplyForce(-emitter.thrust_n * heading.GetXAxis(),
                           carrier.carry(emitter.area.GetCenter(), pose), true);
}

/// Fires an emitter's shots for one tick.
class Volley {
 public:
  Volley(const EmitterDef& emitter, const Prop* carrier, const Foe& foe, Projectiles& shots)
      : emitter_(emitter),
        carrier_(carrier),
        foe_(foe),
        shots_(shots),
        def_{.kind = emitter.projectile,
             .owner = carrier != nullptr ? carrier->obstacle : ObstacleId(),
             .target = homing_target(shots, emitter.projectile, emitter.area.GetCenter())},
        is_in_open_(carrier == nullptr) {
    const float range_m = emitter.speed.high * tick_s + shots.kind(def_.kind).radius_m;
    shots.obstacles().for_each_in(inflated(emitter.area, range_m),
                                  [&](b2Fixture&) { is_in_open_ = false; });
  }

  /// A shot that fell due `age_s` ago starts as far on as it would have got, so that a stream is
  /// even.
  bool fire(float turn_deg, float age_s, Random random) {
    Emission shot = emit_from(emitter_, turn_deg, random);
    b2Vec2 carried(0, 0);
    if (emitter_.aims_within_m) {
      if (carrier_ != nullptr) shot.position = carrier_->carry(shot.position, carrier_->pose());
      aim(shot, Random(random.bits(), 1).between(-1, 1) * *emitter_.aims_within_m);
    } else if (carrier_ != nullptr) {
      const Pose pose = carrier_->pose();
      shot.position = carrier_->carry(shot.position, pose);
      shot.velocity =
          b2Mul(b2Rot(pose.angle_rad - to_radians(carrier_->def->angle_deg)), shot.velocity);
      carried = carrier_->body->GetLinearVelocityFromWorldPoint(shot.position);
    }
    b2Vec2 lead = age_s * shot.velocity;
    if (!is_in_open_ && lead != b2Vec2(0, 0))
      lead *= shots_
                  .cast(def_.kind, shot.position, shot.position + lead, def_.owner,
                        Through::sand_and_liquid)
                  .value_or(1);
    def_.position = shot.position + lead;
    def_.velocity = shot.velocity + carried;
    return static_cast<bool>(shots_.fire(def_));
  }

 private:
  /// It keeps its heading, and takes the speed within its range that comes nearest.
  void aim(Emission& shot, float error_m) const {
    b2Vec2 heading = shot.velocity;
    heading.Normalize();
    const float speed = speed_to_reach(foe_.position + b2Vec2(error_m, 0) - shot.position, heading,
                                       shots_.kind(def_.kind).gravity_scale * foe_.gravity)
                            .value_or(emitter_.speed.high);
    shot.velocity = std::min(std::max(speed, emitter_.speed.low), emitter_.speed.high) * heading;
  }

  const EmitterDef& emitter_;
  const Prop* carrier_;
  const Foe& foe_;
  Projectiles& shots_;
  ShotDef def_;
  bool is_in_open_;
};

}  // namespace

std::optional<float> speed_to_reach(b2Vec2 offset, b2Vec2 heading, b2Vec2 gravity) {
  // offset = v t heading + g t² / 2. Crossed with the heading that gives t², and with g, v t.
  const float across = b2Cross(heading, gravity);
  if (across == 0) return std::nullopt;
  const float time_squared = 2 * b2Cross(heading, offset) / across;
  const float travel_m = b2Cross(offset, gravity) / across;
  if (time_squared <= 0 || travel_m <= 0) return std::nullopt;
  return travel_m / std::sqrt(time_squared);
}

Emission emit_from(const EmitterDef& emitter, float turn_deg, Random random) {
  const float x = random.between(emitter.area.lowerBound.x, emitter.area.upperBound.x);
  const float y = random.between(emitter.area.lowerBound.y, emitter.area.upperBound.y);
  const b2Rot heading(
      to_radians(turn_deg + random.between(emitter.angle_deg.low, emitter.angle_deg.high)));
  const float speed = random.between(emitter.speed.low, emitter.speed.high);
  return {{x, y}, speed * heading.GetXAxis()};
}

void run_emitters(const Scene& scene, const Settings& settings, std::uint64_t world_tick,
                  const Foe& foe, TickBudget& budget, const Switches& switches,
                  std::span<const Prop> props, Projectiles& shots) {
  Random emitter_seeds(settings.seed);
  for (const EmitterDef& emitter : scene.emitters) {
    const std::uint64_t seed = emitter_seeds.bits();
    const Prop* carrier = emitter.carrier ? &props[*emitter.carrier] : nullptr;
    const int direction = direction_of(emitter, switches);
    if (direction == 0 || (carrier != nullptr && carrier->broken)) continue;
    if (emitter.aims_within_m && !foe.tick) continue;
    const std::uint64_t tick = emitter.aims_within_m ? *foe.tick : world_tick;
    const double per_second = emitter.per_second * settings.rate_scale;
    const auto turn_deg = static_cast<float>(
        std::fmod(emitter.spin_deg_s * static_cast<double>(tick) / ticks_per_second, 360) +
        (direction < 0 ? 180 : 0));
    if (carrier != nullptr && emitter.thrust_n > 0) push_carrier(emitter, turn_deg, *carrier);
    const std::uint64_t first = shots_before(tick, per_second);
    const std::uint64_t due = shots_before(tick + 1, per_second) - first;
    const std::uint64_t end = first + budget.admit_emitted(emitter.projectile, due, shots);
    shots.count_dropped(emitter.projectile, first + due - end);
    if (first == end) continue;
    Volley volley(emitter, carrier, foe, shots);
    const double now_s = static_cast<double>(tick + 1) / ticks_per_second;
    for (std::uint64_t serial = first; serial < end; ++serial) {
      const auto age_s =
          static_cast<float>(std::max(now_s - static_cast<double>(serial + 1) / per_second, 0.0));
      if (volley.fire(turn_deg - emitter.spin_deg_s * age_s, age_s, Random(seed, serial))) continue;
      // Nothing ends until the step, so the rest would be refused as well.
      shots.count_dropped(emitter.projectile, end - serial - 1);
      break;
    }
  }
}

}  // namespace salvo
