#include "flight/coupling/shape_contact.hpp"

#include <algorithm>

#include "flight/coupling/barrier.hpp"

namespace salvo {
namespace {

constexpr float fastest_run_off_m_s = 3;

/// Run-off does work that nothing pays for. So it ends for a particle that has found no way out,
/// until a body is thrown or dropped on it.
bool may_run_off(GrainMemory& memory, const b2Body& body, float step_s) {
  constexpr float longest_s = 15;
  constexpr float stirring_m_s = 0.5F;
  if (body.GetLinearVelocity().Length() > stirring_m_s) memory.run_off_s = 0;
  if (memory.run_off_s > longest_s) return false;
  memory.run_off_s += step_s;
  return true;
}

}  // namespace

struct ShapeContact::Meeting {
  b2Vec2 arm;       ///< From the body's centre.
  b2Vec2 velocity;  ///< Of the grain's centre, relative to the surface.
  // How much the relative speed changes when the grain's changes by 1, since the body recoils:
  float normal_response = 1;
  float tangent_response = 1;
  float spin_response = 0;  ///< The same through the grain's spin, if it may roll.
};

ShapeContact::ShapeContact(const GrainStep& step, GrainIndex grain, const ObstaclePart& part,
                           bool is_shot)
    : part_(&part),
      grain_(grain),
      law_(step.context.kinds[step.set.kind[grain]], *part.fixture),
      anchor_(step.set.grain(grain).anchor - part.centre),
      local_centre_(part.fixture->GetBody()->GetLocalCenter()),
      local_(b2MulT(part.pose.q, anchor_ + step.set.motion[grain].offset) + local_centre_),
      nearest_(part.outline.nearest(local_)),
      normal_(b2Mul(part.pose.q, nearest_.normal)),
      push_(0, 0),
      is_shot_(is_shot) {
  push_ = step.rules.substep_s() * step.set.memory(grain).warm_start.recall(tag());
  step.set.carry[grain].velocity += push_;
  step.set.flags[grain] |= grain_flag::recalled;
}

/// Real liquid is squeezed from under a stone, and drains off a crate. One layer of particles has
/// no pressure to do either. So to such a layer, a side of a body slopes away toward its nearer
/// end.
void ShapeContact::plan_run_off(const GrainStep& step, std::span<const ShapeContact> all) {
  const GrainKind& kind = step.kind_of(grain_);
  const b2Body& body = *part_->fixture->GetBody();
  if (!kind.is_liquid || body.GetType() != b2_dynamicBody) return;
  float gap_m = b2_maxFloat;
  for (const ShapeContact& other : all) {
    if (b2Dot(other.normal_, normal_) < -0.7F)
      gap_m = std::min(gap_m, other.distance_m() + distance_m());
  }
  is_pinched_ = gap_m < 4 * kind.radius_m;
  // Only where no other could take its place, or this would be a pump.
  const bool is_squeezed = gap_m < 2.02F * kind.resting_m;
  // A body of several shapes, or with joints, may be meant to hold liquid.
  const bool drains = step.set.grain(grain_).density < 0.95F && kind.liquid.cling_m < 0 &&
                      body.GetFixtureList()->GetNext() == nullptr &&
                      body.GetJointList() == nullptr &&
                      b2Dot(normal_, step.context.world.GetGravity()) < 0;
  const std::optional<Outline::Face> side = part_->outline.face_toward(local_);
  if (!side || nearest_.is_curved || !(is_squeezed || drains)) return;
  if (!may_run_off(step.set.memory(grain_), body, step.context.clock.next().step_s)) return;
  const float along_m = b2Cross(side->normal, local_ - side->corner);
  run_off_ = std::copysign(is_squeezed ? 0.4F : 0.1F, side->length_m - 2 * along_m);
  // It would be driven into a wedge, and thrown back, for ever.
  const auto bars_the_way = [&](const ShapeContact& other) {
    return b2Dot(other.normal_, normal_) < -0.7F &&
           std::copysign(1.0F, run_off_) * b2Dot(other.normal_, tangent_of(normal_)) < -0.1F;
  };
  if (std::ranges::any_of(all, bars_the_way)) run_off_ = 0;
}

void ShapeContact::attach(const GrainStep& step, BodyCopies& bodies) {
  body_ = bodies.index_of(*part_->fixture->GetBody());
  BodyCopy& body = bodies[body_];
  arm_ = arm_to(step, body, normal_);
  body.from_grains += Impulse::at(arm_, -step.kind_of(grain_).mass_kg * push_);
}

b2Vec2 ShapeContact::arm_to(const GrainStep& step, const BodyCopy& body, b2Vec2 normal) const {
  return anchor_ + (step.set.motion[grain_].offset - body.travel) -
         step.kind_of(grain_).radius_m * normal;
}

b2Rot ShapeContact::rotation(const BodyCopies& bodies) const {
  return body_ == BodyCopies::ground ? part_->pose.q : bodies[body_].rotation;
}

b2Vec2 ShapeContact::local_position_now(const GrainStep& step, const BodyCopies& bodies) const {
  const b2Vec2 moved = step.set.motion[grain_].offset - bodies[body_].travel;
  return b2MulT(rotation(bodies), anchor_ + moved) + local_centre_;
}

[[gnu::noinline]] bool ShapeContact::hold_back(const GrainStep& step,
                                               const BodyCopies& bodies) const {
  const b2Vec2 local = local_position_now(step, bodies);
  const auto stop =
      barrier_stop(part_->outline, local_, nearest_, local, step.kind_of(grain_).radius_m);
  if (!stop) return false;
  GrainMotion& motion = step.set.motion[grain_];
  b2Vec2 back = b2Mul(rotation(bodies), *stop - local);
  motion.offset += back;
  // One that is wedged would otherwise gather speed without moving, and burst out when freed.
  if (step.kind_of(grain_).piles && !part_->moves()) {
    const float refused_m_s = back.Normalize() * step.rules.substeps_per_s();
    const float own_m_s = -b2Dot(motion.velocity, back);
    step.set.nudge(grain_, std::clamp(own_m_s, 0.0F, refused_m_s) * back);
  }
  return true;
}

bool ShapeContact::follow_if_clear(const GrainStep& step, const BodyCopies& bodies) {
  const b2Vec2 local = local_position_now(step, bodies);
  const float distance_m = nearest_.distance_m + b2Dot(nearest_.normal, local - local_);
  if (distance_m < 0.5F * step.kind_of(grain_).radius_m + Outline::clearance_m) return false;
  measure_at(local, bodies);
  return true;
}

void ShapeContact::measure(const GrainStep& step, const BodyCopies& bodies) {
  measure_at(local_position_now(step, bodies), bodies);
}

void ShapeContact::measure_at(b2Vec2 local, const BodyCopies& bodies) {
  local_ = local;
  nearest_ = part_->outline.nearest(local_);
  normal_ = b2Mul(rotation(bodies), nearest_.normal);
}

ShapeContact::Wall ShapeContact::wall(const GrainStep& step) const {
  const float radius_m = step.kind_of(grain_).radius_m;
  const WallDensity<float> wall(nearest_.distance_m, radius_m);
  const std::optional<Outline::Nearest> front = part_->outline.front_from(local_);
  // Liquid passes a one-sided edge from behind. A density that came on at once as it did so would
  // be a pump, so it rises over a height that particles in front are kept out of.
  const float rise = front ? front->distance_m / (0.7F * radius_m) : 1;
  if (rise >= 1) return {wall.density, wall.fall_per_m * normal_};
  if (rise <= 0) return {0, {0, 0}};
  const float share = rise * rise * (3 - 2 * rise);
  const float share_per_m = 6 * rise * (1 - rise) / (0.7F * radius_m);
  // The edge's normal is turned as the nearest point's is.
  const b2Vec2 up = b2Dot(front->normal, nearest_.normal) * normal_ +
                    b2Cross(nearest_.normal, front->normal) * normal_.Skew();
  return {share * wall.density,
          share * wall.fall_per_m * normal_ - share_per_m * wall.density * up};
}

/// That one stands for all that is behind its plane. To count the corner of the next piece of a
/// floor again would make a pump of each seam.
float ShapeContact::share_beside(const ShapeContact& nearer, float radius_m) const {
  const float alike = b2Dot(normal_, nearer.normal_);
  const float proud_m = nearer.nearest_.distance_m - alike * nearest_.distance_m;
  const float showing = std::clamp(4 * proud_m / radius_m, 0.0F, 1.0F);
  return 0.8F * showing * (1 - std::max(alike, 0.0F));
}

float ShapeContact::share_among(std::span<const ShapeContact> all, float radius_m) const {
  float share = 1;
  for (const ShapeContact& other : all) {
    if (other.wall_.density > wall_.density ||
        (other.wall_.density == wall_.density && &other < this))
      share = std::min(share, share_beside(other, radius_m));
  }
  return share;
}

void ShapeContact::add_density(const GrainStep& step, std::span<const ShapeContact> all) {
  const float share = wall_.density == 0 ? 1 : share_among(all, step.kind_of(grain_).radius_m);
  step.set.carry[grain_].density += share * wall_.density;
  fall_per_m_ = share * wall_.fall_per_m;
}

ShapeContact::Meeting ShapeContact::meeting(const GrainStep& step, const BodyCopy* body,
                                            b2Vec2 normal) const {
  const GrainKind& kind = step.kind_of(grain_);
  const GrainMotion& motion = step.set.motion[grain_];
  Meeting meeting{{0, 0}, motion.velocity};
  if (!kind.is_liquid && step.set.grain(grain_).locked_steps == 0)
    meeting.spin_response = rim_response;
  if (body == nullptr) return meeting;
  meeting.arm = arm_to(step, *body, normal);
  meeting.velocity -= body->velocity_at(meeting.arm);
  meeting.normal_response += kind.mass_kg * body->response(meeting.arm, normal);
  meeting.tangent_response += kind.mass_kg * body->response(meeting.arm, tangent_of(normal));
  return meeting;
}

void ShapeContact::solve(const GrainStep& step, const MovingBodies* moving,
                         std::vector<Hit>& hits) {
  BodyCopy* body = moving != nullptr ? &moving->copies[body_] : nullptr;
  if (step.set.has(grain_, grain_flag::spent)) return;
  const GrainKind& kind = step.kind_of(grain_);
  const float substep_s = step.rules.substep_s();
  const bool gives_way = body != nullptr && body->is_dynamic();
  if (kind.is_liquid && !gives_way)
    step.set.nudge(
        grain_, substep_s * step.set.carry[grain_].pressure * kind.inverse_density * fall_per_m_);

  const Meeting now = meeting(step, body, normal_);
  const float gap_m = nearest_.distance_m - kind.resting_m;
  const float closing_speed = -b2Dot(now.velocity, normal_);
  const float by_pressure = kind.is_liquid && gives_way ? pressure_impulse(step, now) : 0;
  if (push_ == b2Vec2(0, 0) && by_pressure <= 0 && nearest_.distance_m >= kind.liquid.cling_m) {
    if (gap_m >= substep_s * closing_speed) return;
    if (part_->outline.lets_pass(
            b2MulT(body == nullptr ? part_->pose.q : body->rotation, now.velocity)))
      return;
    if (nearest_.is_curved && only_grazes(step, body, now.velocity)) return;
    if (rebound_speed(step, closing_speed, normal_) > 0 || kind.ends_on_hit)
      return strike(step, moving, now.velocity, hits);
    // A gentle landing is news only for a shot that was in the air.
    const GrainState& grain = step.set.grain(grain_);
    const bool was_flying = step.context.clock.now().tick - grain.last_touch_tick > 1;
    if (was_flying && closing_speed > 2 * kind.most_gain_m_s)
      report(step, {0, 0}, normal_, closing_speed / now.normal_response, hits);
  }
  press(step, body, now, gap_m, by_pressure);
}

/// Otherwise a grain that rolls along a floor would trip on the corner of the next tile.
bool ShapeContact::only_grazes(const GrainStep& step, const BodyCopy* body, b2Vec2 velocity) const {
  const GrainKind& kind = step.kind_of(grain_);
  const float inner_m = kind.resting_m - ContactSpring::skin * kind.radius_m;
  const b2Vec2 travel = b2MulT(body == nullptr ? part_->pose.q : body->rotation, velocity);
  // A second's travel is as good as an endless line.
  return nearest_.distance_m > inner_m && velocity.LengthSquared() > 0.25F &&
         !part_->outline.cast(local_, nearest_, travel, inner_m);
}

float ShapeContact::rebound_speed(const GrainStep& step, float speed, b2Vec2 normal) const {
  const float own_speed = speed + std::min(b2Dot(step.set.pressed(grain_), normal), 0.0F);
  const float least = step.set.grain(grain_).locked_steps > 0
                          ? step.rules.collision_speed_m_s()
                          : step.kind_of(grain_).bounce_speed_m_s;
  return own_speed > std::max(least, step.kind_of(grain_).bounce_threshold_m_s) ? own_speed : 0;
}

/// An impact is solved at its moment, exactly and once.
[[gnu::noinline]] void ShapeContact::strike(const GrainStep& step, const MovingBodies* moving,
                                            b2Vec2 velocity, std::vector<Hit>& hits) {
  const GrainKind& kind = step.kind_of(grain_);
  BodyCopy* body = moving != nullptr ? &moving->copies[body_] : nullptr;
  const b2Rot rotation = body == nullptr ? part_->pose.q : body->rotation;
  const float substep_s = step.rules.substep_s();
  const auto entry =
      nearest_.distance_m <= kind.resting_m
          ? Outline::Entry{0, nearest_.normal}
          : part_->outline.cast(local_, nearest_, substep_s * b2MulT(rotation, velocity),
                                kind.resting_m);
  if (!entry) return;
  const float time_s = entry->fraction * substep_s;
  const b2Vec2 normal = b2Mul(rotation, entry->normal);
  const b2Vec2 tangent = tangent_of(normal);
  GrainMotion& motion = step.set.motion[grain_];
  const b2Vec2 start = motion.offset;
  motion.offset += time_s * velocity;
  Meeting then = meeting(step, body, normal);
  motion.offset = start;
  // To a much lighter shot, a part is as good as fixed with its joints or without.
  const bool heeds_joints =
      body != nullptr && body->body->GetJointList() != nullptr && then.normal_response > 1.1F;
  if (heeds_joints)
    then.normal_response = 1 + kind.mass_kg * moving->links.response(moving->copies, body_,
                                                                     Impulse::at(then.arm, normal));

  const float speed = std::max(-b2Dot(then.velocity, normal), 0.0F);
  const float push =
      (speed + law_.restitution * rebound_speed(step, speed, normal)) / then.normal_response;
  float& spin_rad_s = step.set.grain(grain_).spin_rad_s;
  const float slip =
      b2Dot(then.velocity, tangent) + spin_rad_s * kind.radius_m - part_->surface_m_s;
  const float max_friction = kind.is_liquid ? 0 : law_.friction * push;
  const float friction_impulse =
      std::clamp(-slip / (then.tangent_response + then.spin_response), -max_friction, max_friction);
  report(step, time_s * motion.velocity, normal, push, hits);

  const b2Vec2 change = push * normal + friction_impulse * tangent;
  give_once(step, body, then.arm, change);
  if (heeds_joints) moving->links.spread(moving->copies, body_);
  spin_rad_s += then.spin_response * friction_impulse / kind.radius_m;
  motion.offset -= time_s * change;  // Until then, it keeps its old velocity.
  impulse_ += kind.mass_kg * push;
  has_touched_ = true;
}

float ShapeContact::free_speed(const Meeting& meeting) const {
  return b2Dot(meeting.velocity, normal_) - b2Dot(push_, normal_) * meeting.normal_response;
}

/// A light body would be thrown by pressure that took no account of its giving way. So the pressure
/// is that at the end of the substep (backward Euler), by when their parting has lowered the
/// density. It is below zero if that will still be too low for any.
float ShapeContact::pressure_impulse(const GrainStep& step, const Meeting& meeting) const {
  const GrainKind& kind = step.kind_of(grain_);
  const GrainCarry& carry = step.set.carry[grain_];
  const float excess = carry.density - rest_density;
  const float scale = std::max(step.set.memory(grain_).stiffness_scale, 1.0F);
  const float stiffness =
      excess > 0 ? carry.pressure / excess
                 : kind.liquid.stiffness * std::min(scale, kind.liquid.most_stiffness_scale);
  const float fall = step.rules.substep_s() * std::max(b2Dot(fall_per_m_, normal_), 0.0F);
  const float per_excess = stiffness * kind.inverse_density * fall;
  return per_excess * (excess - fall * free_speed(meeting)) /
         (1 + per_excess * fall * meeting.normal_response);
}

/// A lasting contact is the same spring as that between two grains.
void ShapeContact::press(const GrainStep& step, BodyCopy* body, const Meeting& meeting, float gap_m,
                         float by_pressure) {
  const GrainKind& kind = step.kind_of(grain_);
  // One that has come through a one-sided edge from behind is held where it is, and not thrown out.
  const bool came_through =
      part_->outline.is_one_sided() && kind.piles && gap_m < -0.2F * kind.radius_m;
  const float allowed_m = came_through ? 0 : ContactSpring::allowed_m(gap_m, kind.radius_m);
  const float by_spring = -ContactSpring::mass_scale *
                          (free_speed(meeting) + allowed_m * step.rules.substeps_per_s()) /
                          meeting.normal_response;
  const float normal_impulse = std::max({by_spring, by_pressure, 0.0F});

  const b2Vec2 tangent = tangent_of(normal_);
  float& spin_rad_s = step.set.grain(grain_).spin_rad_s;
  const float free_slip = b2Dot(meeting.velocity, tangent) + spin_rad_s * kind.radius_m -
                          b2Dot(push_, tangent) * meeting.tangent_response - part_->surface_m_s;
  // Under a great load, nothing else would limit the speed of one that runs off.
  const float most_run_off = std::max(fastest_run_off_m_s - std::abs(free_slip), 0.0F);
  const float friction_impulse =
      kind.friction_impulse(free_slip / (meeting.tangent_response + meeting.spin_response),
                            law_.friction, normal_impulse, nearest_.distance_m,
                            step.set.carry[grain_].density) +
      std::clamp(run_off_ * normal_impulse, -most_run_off, most_run_off);
  spin_rad_s += meeting.spin_response * friction_impulse / kind.radius_m;

  const b2Vec2 push = normal_impulse * normal_ + friction_impulse * tangent;
  step.set.motion[grain_].velocity += push - push_;
  if (body != nullptr) {
    Impulse change = Impulse::at(meeting.arm, -kind.mass_kg * push);
    change += Impulse::at(arm_, kind.mass_kg * push_);
    body->apply(change);
    body->from_grains += change;
    arm_ = meeting.arm;
  }
  push_ = push;
  impulse_ += kind.mass_kg * normal_impulse;
  has_touched_ |= normal_impulse > 0;
}

void ShapeContact::give_once(const GrainStep& step, BodyCopy* body, b2Vec2 arm,
                             b2Vec2 change) const {
  step.set.nudge(grain_, change);
  if (body == nullptr) return;
  const Impulse recoil = Impulse::at(arm, -step.kind_of(grain_).mass_kg * change);
  body->apply(recoil);
  body->owed += recoil;
}

/// `later` is how far the grain moves from where it is to where it hits.
[[gnu::noinline]] void ShapeContact::report(const GrainStep& step, b2Vec2 later, b2Vec2 normal,
                                            float push, std::vector<Hit>& hits) const {
  const GrainKind& kind = step.kind_of(grain_);
  // One landing can take several substeps, but one step can hold several bounces.
  if (has_touched_ && push < impact_speed_m_s) return;
  Shot shot = step.set.shot_at(grain_, step.context.clock.next());
  shot.position += later;
  hits.push_back(
      {shot, shot.position - kind.radius_m * normal, normal, part_->fixture, kind.mass_kg * push});
  if (kind.ends_on_hit) step.set.flags[grain_] |= grain_flag::spent;
}

bool is_screened(const GrainStep& step, std::span<const ShapeContact> screens, GrainIndex self,
                 GrainIndex other) {
  // In one order, so that both of the two get one answer.
  const b2Vec2 from = step.set.grain(std::min(self, other)).position();
  const b2Vec2 to = step.set.grain(std::max(self, other)).position();
  return std::ranges::any_of(screens, [&](const ShapeContact& contact) {
    const ObstaclePart& part = contact.part();
    if (!is_thin_for(part, step.kind_of(self)) || part.outline.is_one_sided()) return false;
    const b2Vec2 start = b2MulT(part.pose, from);
    return part.outline.stop(start, part.outline.nearest(start), b2MulT(part.pose, to), 0)
        .has_value();
  });
}

}  // namespace salvo
