#include "flight/shots/shot_context.hpp"

namespace salvo {

b2Vec2 ShotContext::steering(KindId kind, ObstacleId target, b2Vec2 position, b2Vec2 velocity,
                             float step_s) const {
  const b2Body* body = obstacles.body(target);
  if (body == nullptr || !body->IsEnabled()) return {0, 0};
  return homing_force(kinds[kind], velocity, body->GetWorldCenter() - position, step_s);
}

b2Vec2 ShotContext::force_on(const Shot& shot, ObstacleId target, float step_s) const {
  const ShotKind& kind = kinds[shot.kind];
  if (!forces.differ_within(kind)) return forces.wind_force(kind);
  const b2Vec2 force = forces.force_at(kind, shot.position);
  if (kind.homing_rad_s == 0) return force;
  return force + steering(shot.kind, target, shot.position, shot.velocity, step_s);
}

}  // namespace salvo
