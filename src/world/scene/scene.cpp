#include "world/scene/scene.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "flight/geometry/boxes.hpp"
#include "flight/grains/fill_lattice.hpp"

namespace salvo {
namespace {

/// The emitter's area, stretched to where its shots are half-way through their lives.
b2AABB action_around(const EmitterDef& emitter, const Scene& scene) {
  const float time_s = std::min(scene.projectiles[emitter.projectile].lifetime_s, 4.0F) / 2;
  b2AABB box = emitter.area;
  for (const float share : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F}) {
    const b2Rot heading(
        to_radians(std::lerp(emitter.angle_deg.low, emitter.angle_deg.high, share)));
    const b2Vec2 travel =
        time_s * emitter.speed.high * heading.GetXAxis() + 0.5F * time_s * time_s * scene.gravity;
    // Not downward: what falls will meet the ground, which is in view already.
    const b2Vec2 shift(0.5F * travel.x, std::max(travel.y, 0.0F));
    box.Combine({emitter.area.lowerBound + shift, emitter.area.upperBound + shift});
  }
  return box;
}

}  // namespace

double count_places(const FillDef& fill, const Scene& scene) {
  return count_places(scene.projectiles[fill.projectile], overlap_of(fill.area, scene.bounds));
}

double emitters_per_second(const Scene& scene) {
  double total = 0;
  for (const EmitterDef& emitter : scene.emitters) total += emitter.per_second;
  return total;
}

b2Vec2 BodyDef::position_of(std::size_t copy) const {
  const std::size_t column = copy % grid_count[0];
  const std::size_t row = copy / grid_count[0];
  return position +
         b2Vec2(static_cast<float>(column) * grid_step.x, static_cast<float>(row) * grid_step.y);
}

b2AABB BodyDef::box_of(std::size_t copy) const {
  return box_round(shape, {position_of(copy), b2Rot(to_radians(angle_deg))});
}

bool BodyDef::is_at(b2Vec2 point, float slack_m) const {
  return reaches(shape, b2MulT(b2Rot(to_radians(angle_deg)), point - position), slack_m);
}

b2AABB opening_view(const Scene& scene) {
  if (scene.view) return *scene.view;
  std::optional<b2AABB> action;
  std::optional<b2AABB> scenery;
  for (const BodyDef& body : scene.bodies) {
    auto& group = body.kind == BodyKind::dynamic ? action : scenery;
    include(group, body.box_of(0));
    include(group, body.box_of(body.copies() - 1));
  }
  for (const EmitterDef& emitter : scene.emitters) include(action, action_around(emitter, scene));
  for (const GroundDef& ground : scene.grounds) include(scenery, ground.area);
  for (const FillDef& fill : scene.fills) include(action, fill.area);
  for (const GravityWell& well : scene.fields.wells)
    include(action, inflated({well.centre, well.centre}, 2 * well.radius_m));
  if (scene.cannon) include(action, inflated({scene.cannon->position, scene.cannon->position}, 4));

  b2AABB view = action.value_or(scenery.value_or(scene.bounds));
  if (scenery) {
    // Ground is often far wider than the action, so take only the scenery that is near it.
    const b2AABB near = inflated(view, std::max(0.5F * view.GetExtents().y, 12.0F));
    const b2AABB part = overlap_of(*scenery, near);
    if (part.IsValid()) view.Combine(part);
  }
  return inflated(view, 2);
}

}  // namespace salvo
