#include "flight/held/held_shots.hpp"

#include <box2d/b2_contact.h>

#include <algorithm>
#include <cassert>

#include "flight/box2d/body_access.hpp"
#include "flight/box2d/contact_rules.hpp"

namespace salvo {
namespace {

bool touches_anything(const b2Body& body) {
  for (const b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
    if (edge->contact->IsTouching()) return true;
  }
  return false;
}

}  // namespace

HeldShots::HeldShots(ShotContext& context)
    : context_(context),
      pool_(context.world, context.def.pool),
      relay_(context.world, *this),
      filter_relay_(context.world, [this](const b2Fixture& a, const b2Fixture& b) {
        return passes_through(a, b) || passes_through(b, a);
      }) {
  assert(!context.def.pool.factory);
  holders_.reserve(context.def.pool.room);
  unsolved_.reserve(context.def.pool.room);  // Address space only.
  pool_.on_recycle(
      [this](Handle handle) { context_.events.note_ending(read(handle), EndReason::recycled); });
}

void HeldShots::starve(std::size_t count) {
  for (; count > 0 && size() > 0; --count) {
    const Handle handle = pool_.bodies().active().back();
    context_.events.note_ending(read(handle), EndReason::starved);
    pool_.release(handle);
  }
}

void HeldShots::set_velocity(std::uint32_t slot, b2Vec2 velocity) {
  pool_.body(pool_.bodies().loan_of(slot))->SetLinearVelocity(velocity);
  holders_[slot].last_touch_tick = tick();
}

std::optional<Shot> HeldShots::find(const b2Fixture& fixture) const {
  if (const Handle handle = pool_.loan_of(fixture)) return read(handle);
  return std::nullopt;
}

void HeldShots::note_bulk_touch(const b2Fixture& fixture, KindId struck, b2Vec2 point,
                                b2Vec2 normal, float impulse) {
  const Handle handle = pool_.loan_of(fixture);
  Holder& holder = holders_[handle.slot];
  const bool ends = context_.kinds[holder.kind].on_hit == OnHit::release;
  // A touch is dated by the step's end, so that ploughing through a pile is one hit.
  const std::uint32_t step_end = context_.clock.next().tick;
  if (!holder.spent && (ends || step_end - holder.last_touch_tick > 1))
    context_.events.note_hit({.shot = read(handle),
                              .point = point,
                              .normal = normal,
                              .impulse = impulse,
                              .struck_kind = struck});
  holder.spent |= ends;
  holder.last_touch_tick = step_end;
}

void HeldShots::before_step() {
  unsolved_.clear();
  relay_.begin_step();
  if (context_.registry.any_has_extras()) filter_relay_.attach();
  apply_forces();
}

void HeldShots::apply_forces() {
  const ShotForces& forces = context_.forces;
  const bool wakes = std::exchange(force_changes_seen_, forces.changes()) != forces.changes();
  const bool is_calm = forces.wind() == b2Vec2(0, 0) && forces.fields().empty();
  if (is_calm && !wakes && !context_.registry.any_has_extras()) return;
  for (const Handle handle : pool_.bodies().active()) {
    pool_.body(handle)->ApplyForceToCenter(
        context_.force_on(read(handle), context_.clock.next().step_s), wakes);
  }
}

bool HeldShots::passes_through(const b2Fixture& shot, const b2Fixture& other) const {
  const Handle handle = pool_.loan_of(shot);
  if (!handle) return false;
  const Holder& holder = holders_[handle.slot];
  return context_.filter_of({holder.entry, holder.id, holder.kind}).passes_through(other) &&
         !pool_.loan_of(other);  // Shots are not pierced.
}

/// Box2D takes the lower of the two fixtures' thresholds, so a shot's fixture could not raise it.
void HeldShots::prepare(b2Contact& contact) {
  const float step_s = context_.clock.next().step_s;
  if (contact.GetRestitution() == 0 || step_s == 0) return;
  std::optional<BounceThreshold> threshold;
  for (const b2Fixture* fixture : {contact.GetFixtureA(), contact.GetFixtureB()}) {
    const std::optional<KindId> kind = kind_of(*fixture);
    if (!kind) continue;
    if (!threshold)
      threshold.emplace(step_s * acceleration_of(*fixture->GetBody()).Length(), step_s);
    threshold->heed(context_.kinds[*kind]);
  }
  if (threshold) contact.SetRestitutionThreshold(threshold->speed_m_s());
}

void HeldShots::prepare_bounce(b2Contact& contact) {
  for (b2Fixture* fixture : {contact.GetFixtureA(), contact.GetFixtureB()}) {
    const Handle handle = pool_.loan_of(*fixture);
    if (handle && !holders_[handle.slot].spent)
      time_bounce(contact, *fixture->GetBody(), holders_[handle.slot].latest_position,
                  context_.clock.next().step_s);
  }
}

void HeldShots::finish_step(const std::optional<b2AABB>& swept) {
  for (std::size_t i = size(); i-- > 0;) finish_step(pool_.bodies().active()[i], swept);
}

std::optional<KindId> HeldShots::kind_of(const b2Fixture& fixture) const {
  if (const Handle handle = pool_.loan_of(fixture)) return holders_[handle.slot].kind;
  return std::nullopt;
}

bool HeldShots::add(const Shot& shot) {
  const Shot whole = context_.with_user_data(shot);
  if (gate_ && !gate_(whole)) return false;
  const ShotKind& kind = context_.kinds[shot.kind];
  const Handle handle = pool_.acquire({.position = shot.position,
                                       .velocity = shot.velocity,
                                       .spin_rad_s = shot.spin_rad_s,
                                       .user_data = whole.user_data,
                                       .radius_m = kind.radius_m,
                                       .density = kind.density,
                                       .friction = kind.friction,
                                       .restitution = kind.restitution,
                                       .filter = kind.filter,
                                       .linear_damping = kind.drag,
                                       .gravity_scale = kind.gravity_scale,
                                       .angular_damping = kind.angular_drag,
                                       .fixed_rotation = kind.fixed_rotation});
  if (!handle) return false;
  if (handle.slot >= holders_.size()) holders_.resize(handle.slot + 1);
  holders_[handle.slot] = {.id = shot.id,
                           .entry = shot.entry,
                           .kind = shot.kind,
                           .birth_tick = tick() - shot.age_ticks,
                           .last_touch_tick = tick() - shot.free_ticks,
                           .deadline = shot.deadline,
                           .previous_position = shot.position,
                           .latest_position = shot.position};
  context_.registry.move(shot.entry, ShotPlace::Store::held, handle.slot);
  return true;
}

Shot HeldShots::read(Handle handle) const {
  const Holder& holder = holders_[handle.slot];
  const b2Body& body = *pool_.body(handle);
  return {holder.id,
          holder.kind,
          body.GetPosition(),
          holder.previous_position,
          body.GetLinearVelocity(),
          body.GetAngularVelocity(),
          tick() - holder.birth_tick,
          tick() - holder.last_touch_tick,
          holder.deadline,
          holder.entry};
}

void HeldShots::note_begun(b2Contact& contact) {
  b2Fixture& a = *contact.GetFixtureA();
  b2Fixture& b = *contact.GetFixtureB();
  const auto note = [&](Handle handle, b2Fixture& other, float facing) {
    if (!handle || holders_[handle.slot].spent) return;
    b2WorldManifold manifold{};
    contact.GetWorldManifold(&manifold);
    Holder& holder = holders_[handle.slot];
    const std::optional<KindId> struck = kind_of(other);
    b2Fixture* target = struck ? nullptr : &other;
    Hit hit{read(handle), manifold.points[0], facing * manifold.normal, target};
    hit.struck_kind = struck;
    hit.shot.previous_position = holder.latest_position;
    context_.events.note_hit(hit);
    holder.spent = context_.kinds[holder.kind].on_hit == OnHit::release;
    holder.last_touch_tick = tick();
    if (holder.spent && target != nullptr && target->GetBody()->GetType() == b2_staticBody) return;
    const auto number = static_cast<std::uint32_t>(context_.events.hits_of_step().size() - 1);
    unsolved_.push_back({&contact, number, holder.latest_unsolved});
    holder.latest_unsolved = static_cast<std::uint32_t>(unsolved_.size());
  };
  note(pool_.loan_of(a), b, -1);  // Box2D's normal points from A to B.
  note(pool_.loan_of(b), a, 1);
}

void HeldShots::note_solved(const b2Contact& contact, float impulse) {
  for (const b2Fixture* fixture : {contact.GetFixtureA(), contact.GetFixtureB()}) {
    const Handle handle =
        unsolved_.empty() || !fixture->GetBody()->IsBullet() ? Handle() : pool_.loan_of(*fixture);
    if (!handle) continue;
    std::uint32_t* link = &holders_[handle.slot].latest_unsolved;
    while (*link != 0 && unsolved_[*link - 1].contact != &contact)
      link = &unsolved_[*link - 1].earlier;
    if (*link == 0) continue;
    context_.events.hits_of_step()[unsolved_[*link - 1].hit].impulse = impulse;
    *link = unsolved_[*link - 1].earlier;
  }
}

void HeldShots::note_surface_speed(const b2Contact& contact) {
  for (const b2Fixture* fixture : {contact.GetFixtureA(), contact.GetFixtureB()}) {
    if (fixture->GetBody()->GetType() != b2_dynamicBody)
      context_.obstacles.set_surface_speed(*fixture, contact.GetTangentSpeed());
  }
}

void HeldShots::note_disabled(const b2Contact& contact) {
  for (const b2Fixture* fixture : {contact.GetFixtureA(), contact.GetFixtureB()}) {
    if (const Handle handle = pool_.loan_of(*fixture)) holders_[handle.slot].let_through = true;
  }
}

/// Box2D's own sweep can let a bullet through a thin shape that is turning or crushing it.
void HeldShots::undo_tunnelling(Handle handle, const std::optional<b2AABB>& swept) {
  // Putting a shot back can move it into another shape, in a corner.
  constexpr int max_corrections = 4;
  Holder& holder = holders_[handle.slot];
  b2Body& body = *pool_.body(handle);
  const ShotKind& kind = context_.kinds[holder.kind];
  ShotFilter filter = context_.filter_of({holder.entry, holder.id, holder.kind});
  if (filter.stand_in != nullptr) filter.stand_in = body.GetFixtureList();
  filter.current_role = nullptr;
  for (int correction = 0; correction < max_corrections; ++correction) {
    const Sweep sweep{holder.previous_position, body.GetPosition(), kind.radius_m};
    if (body.GetContactList() == nullptr && !(swept && b2TestOverlap(*swept, sweep.box())) &&
        context_.obstacles.grid().is_clear(sweep.at(0.5F), 0.5F * b2Distance(sweep.from, sweep.to)))
      return;
    const auto breach = context_.obstacles.first_breach(sweep, filter);
    if (!breach) return;
    // Unless it ends here it is left touching the shape, for Box2D to solve in the next step.
    body.SetTransform(breach->touch.point, body.GetAngle());
    holder.last_touch_tick = tick();
    if (kind.on_hit == OnHit::release && context_.def.hits_without_bodies &&
        !breach->needs_contact) {
      context_.events.note_hit_and_push(
          {read(handle), breach->touch.point, breach->touch.normal, breach->fixture});
      holder.spent = true;
      return;
    }
  }
}

void HeldShots::finish_step(Handle handle, const std::optional<b2AABB>& swept) {
  Holder& holder = holders_[handle.slot];
  b2Body& body = *pool_.body(handle);
  holder.latest_unsolved = 0;
  holder.previous_position = holder.latest_position;
  if (!std::exchange(holder.let_through, false) && !holder.spent) undo_tunnelling(handle, swept);
  holder.latest_position = body.GetPosition();
  if (touches_anything(body)) {
    holder.last_touch_tick = tick();
  } else {
    // Box2D would put a very slow shot to sleep in mid-air, which a coasting one never does.
    body.SetAwake(true);
  }

  const Shot shot = read(handle);
  if (const auto reason = holder.spent ? EndReason::hit : context_.natural_end(shot)) {
    context_.events.note_ending(shot, *reason);
    pool_.release(handle);
  }
}

}  // namespace salvo
