// The part of a shot's life spent without a body, and the moves between the two.
#include <algorithm>

#include "flight/projectiles.hpp"

namespace salvo {
namespace {

/// A body goes back only when its shot is this clear, or one that skims a surface would borrow and
/// return it on alternate steps.
constexpr float return_margin_m = 0.1F;
/// After a switch to held flight, this many coasting shots get a body in each step.
constexpr std::size_t handovers_per_step = 1024;

}  // namespace

void Projectiles::start_coasting(const Shot& shot) {
  kinds_[shot.kind].coasting.push(shot, tick_);
  ++coasting_;
}

void Projectiles::stop_coasting(KindId kind, std::size_t row) {
  kinds_[kind].coasting.erase(row);
  --coasting_;
}

void Projectiles::return_idle_bodies() {
  for (std::size_t i = pool_.bodies().active_count(); i-- > 0;) {
    const Handle handle = pool_.bodies().active()[i];
    const Holder& holder = holders_[handle.slot];
    const ShotKind& kind = kinds_[holder.kind].kind;
    if (flight_of(holder.kind) == Flight::held || holder.last_touch_tick == tick_) continue;

    const Shot shot = read_held(handle);
    Sweep sweep{shot.position, shot.position, kind.radius_m + return_margin_m};
    b2Vec2 velocity = shot.velocity;
    free_flight(shot.kind).advance(sweep.to, velocity);
    if (obstacles_.proximity(sweep, kind.filter) != Proximity::clear) continue;
    pool_.release(handle);
    start_coasting(shot);
  }
}

void Projectiles::hand_out_bodies() {
  std::size_t budget = std::min(coasting_, handovers_per_step);
  for (KindId kind = 0; budget > 0 && kind < kinds_.size(); ++kind) {
    if (flight_of(kind) == Flight::coast) continue;
    const CoastingShots& shots = kinds_[kind].coasting;
    for (; budget > 0 && shots.size() > 0 && pool_.has_room(); --budget) {
      give_body(shots.read(shots.size() - 1, kind, tick_, def_.step_s));
      stop_coasting(kind, shots.size() - 1);
    }
  }
}

void Projectiles::coast(KindId kind) {
  KindState& state = kinds_[kind];
  if (state.coasting.size() == 0) return;
  const CoastStep step{free_flight(kind), state.kind.radius_m, def_.bounds,
                       tick_ + 1 - state.lifetime_ticks, obstacles_.grid()};
  eventful_rows_.clear();
  state.coasting.advance_uneventful(step, eventful_rows_);

  // Backwards, so that erasing a row moves only one that has been dealt with.
  for (std::size_t i = eventful_rows_.size(); i-- > 0;) {
    const std::uint32_t row = eventful_rows_[i];
    Shot shot = state.coasting.read(row, kind, tick_, def_.step_s);
    if (resolve_eventful(shot, step.flight)) {
      state.coasting.write(row, shot, tick_ + 1);
    } else {
      stop_coasting(kind, row);
    }
  }
}

/// Takes `shot` through the step. False if it has ended or now has a body.
bool Projectiles::resolve_eventful(Shot& shot, const FreeFlight& flight) {
  const ShotKind& kind = kinds_[shot.kind].kind;
  Shot next = shot;
  next.previous_position = shot.position;
  flight.advance(next.position, next.velocity);
  ++next.age_ticks;
  ++next.free_ticks;

  const Sweep sweep{shot.position, next.position, kind.radius_m};
  const Proximity proximity = obstacles_.proximity(sweep, kind.filter);
  if (proximity == Proximity::fixed && kind.on_hit == OnHit::release) {
    // Nothing bounces and nothing is pushed, so a body would add nothing to the swept test.
    if (const auto contact = obstacles_.first_touch(sweep, kind.filter, Obstacles::Among::fixed)) {
      end_on(next, sweep, *contact);
      return false;
    }
  } else if (proximity != Proximity::clear) {
    if (!give_body(shot)) note_ending(shot, EndReason::starved);
    return false;
  }

  shot = next;
  const auto reason = natural_end(shot);
  if (reason) note_ending(shot, *reason);
  return !reason;
}

/// A shape that outran its forecast may have swept over shots that had no body to be hit with.
void Projectiles::rescue_overrun(KindId kind_id, const b2AABB& swept) {
  const ShotKind& kind = kinds_[kind_id].kind;
  CoastingShots& shots = kinds_[kind_id].coasting;
  const b2AABB suspects = inflated(swept, b2_maxTranslation + kind.radius_m);
  for (std::size_t row = shots.size(); row-- > 0;) {
    if (!contains(suspects, shots.position(row))) continue;
    Shot shot = shots.read(row, kind_id, tick_, def_.step_s);
    const Sweep sweep{shot.previous_position, shot.position, kind.radius_m};
    const auto contact = obstacles_.first_touch(sweep, kind.filter, Obstacles::Among::runaways);
    if (!contact) continue;
    if (kind.on_hit == OnHit::release) {
      end_on(shot, sweep, *contact);
      stop_coasting(kind_id, row);
      continue;
    }
    // Carried on the surface that met it, as far as static shapes allow. Next step it borrows a
    // body, and Box2D solves the bounce.
    const b2Vec2 met = sweep.at(contact->touch.fraction);
    const b2Transform& pose_now = contact->fixture->GetBody()->GetTransform();
    const Sweep carry{met, b2Mul(pose_now, b2MulT(contact->pose, met)), kind.radius_m};
    const auto wall = obstacles_.first_touch(carry, kind.filter, Obstacles::Among::fixed);
    shot.position = wall ? carry.at(wall->touch.fraction) : carry.to;
    shot.free_ticks = 0;
    shots.write(row, shot, tick_);
  }
}

void Projectiles::end_on(Shot shot, const Sweep& sweep, const ObstacleTouch& contact) {
  shot.position = sweep.at(contact.touch.fraction);
  hits_.push_back({shot, contact.touch.point, contact.touch.normal, contact.fixture});
  note_ending(shot, EndReason::hit);
}

}  // namespace salvo
