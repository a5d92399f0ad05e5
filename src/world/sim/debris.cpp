#include "world/sim/debris.hpp"

#include <algorithm>
#include <cmath>

#include "world/sim/filters.hpp"

namespace salvo {
namespace {

/// A shard pushes nothing, so it is no obstacle to grains. It sticks in sand, and drifts down
/// through a liquid.
void slow_in_grains(b2Body& shard, const Projectiles& shots) {
  constexpr float liquid_drag_per_s = 6;
  const std::optional<Sounding> depth = shots.depth_at(shard.GetPosition());
  const bool is_stuck = depth && !shots.kind(depth->kind).liquid;
  shard.SetLinearDamping(depth ? liquid_drag_per_s : 0);
  shard.SetGravityScale(is_stuck ? 0 : 1);
  if (!is_stuck) return;
  shard.SetLinearVelocity({0, 0});
  shard.SetAngularVelocity(0);
}

}  // namespace

Debris::Debris(b2World& world, std::uint32_t size, ParkingLot lot)
    : pool_(world, {.size = size, .overflow = Overflow::recycle, .lot = lot, .room = size}) {}

void Debris::scatter(const Prop& broken, Random& random) {
  const float area = area_of(broken.def->shape);
  const b2Vec2 half = half_size_of(broken.def->shape);
  const int count = static_cast<int>(std::clamp(3 + 3 * area, 4.0F, 10.0F));
  for (int i = 0; i < count; ++i) {
    const float x = random.between(-0.8F, 0.8F) * half.x;
    const b2Vec2 position = broken.body->GetWorldPoint({x, random.between(-0.8F, 0.8F) * half.y});
    const b2Rot heading(random.between(-0.3F, b2_pi + 0.3F));
    const float speed = random.between(1, 6);
    const BodySpec spec{
        .position = position,
        .angle_rad = random.between(0, 2 * b2_pi),
        .velocity = 0.5F * broken.body->GetLinearVelocityFromWorldPoint(position) +
                    speed * heading.GetXAxis(),
        .spin_rad_s = random.between(-12, 12),
        .radius_m = std::clamp(random.between(0.1F, 0.2F) * std::sqrt(area), 0.05F, 0.4F),
        .friction = 0.9F,
        .restitution = 0.3F,
        .filter = debris_filter(),
        .bullet = false};
    const Handle handle = pool_.acquire(spec);
    if (!handle) return;
    pool_.body(handle)->SetAngularDamping(3);  // A shard is not round, and should not roll far.
    pieces_.at(handle.slot) = {broken.def->material,
                               spec.radius_m,
                               static_cast<int>(random.between(90, 170)),
                               {position, spec.angle_rad},
                               broken.charring};
  }
}

void Debris::before_step(const Projectiles& shots) {
  pool_.after_step();
  for (std::size_t i = pool_.bodies().active_count(); i-- > 0;) {
    const Handle handle = pool_.bodies().active()[i];
    Piece& piece = pieces_.at(handle.slot);
    b2Body& body = *pool_.body(handle);
    piece.previous = pose_of(body);
    body.ApplyForceToCenter(body.GetMass() * shots.forces().pull_at(body.GetPosition()), false);
    slow_in_grains(body, shots);
    if (--piece.ticks_left <= 0) pool_.release(handle);
  }
}

}  // namespace salvo
