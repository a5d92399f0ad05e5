#include "flight/solver/grain_flight.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "flight/coupling/barrier.hpp"
#include "flight/coupling/held_obstacles.hpp"
#include "flight/solver/grain_solver.hpp"
#include "flight/solver/regions.hpp"

namespace salvo {

struct GrainFlight::Parts {
  Parts(const ShotContext& context, GrainStore& store)
      : solvers{{{context, store, 0}, {context, store, 1}}},
        rest(store.grid()),
        regions(context, store, rest),
        gravity(context.world.GetGravity()),
        force_changes(context.forces.changes()) {}

  [[nodiscard]] GrainSolver* solver_of(GrainStore::Seat seat) {
    return seat.solver == GrainStore::Seat::no_solver ? nullptr : &solvers.at(seat.solver);
  }

  std::array<GrainSolver, Regions::crowd_count> solvers;
  RestMap rest;
  Regions regions;
  HeldObstacles held_obstacles;
  Room room;
  std::size_t kinds_reserved = 0;
  const ObstacleSet* held_shots = nullptr;  ///< In the latest step, as are the next three.
  b2Vec2 gravity;
  std::uint64_t force_changes;
  float step_s = 0;
  std::uint32_t steps_since_regrouping = 0;
  bool must_regroup = true;
  bool has_lost_grains = false;  ///< Since the latest step began.
  bool is_stepping = false;
  std::vector<std::uint32_t> spent;
  std::vector<std::uint32_t> leaving;
};

GrainFlight::GrainFlight(ShotContext& context, CoastingFlight& rows, HeldShots& held)
    : context_(context), rows_(rows), held_(held), store_(context) {}

GrainFlight::~GrainFlight() = default;

GrainFlight::Parts& GrainFlight::parts() {
  if (!parts_) parts_ = std::make_unique<Parts>(context_, store_);
  if (store_.fit_grid(std::max(parts_->room.grains, all().size()))) {
    parts_->rest.reset();
    wake_all();
  }
  lookup_.keep_room();
  return *parts_;
}

void GrainFlight::reserve(KindId kind, std::size_t shots) {
  Room& room = parts().room;
  room.grains += shots;
  if (context_.kinds.meets_shots(kind)) {
    (context_.kinds[kind].liquid ? room.has_liquid : room.has_solid) = true;
    room.has_mixture = ++parts_->kinds_reserved > 1;
  }
  store_.reserve(room.grains);
  Parts& parts = this->parts();
  parts.regions.reserve(room);
  if (context_.kinds.piles(kind)) parts.held_obstacles.reserve(context_);
  parts.solvers[0].reserve(room);
  // The second takes only a part of them, and only where that pays.
  constexpr std::size_t most_for_second = 8000;
  Room second = room;
  second.grains = std::min(room.grains, most_for_second);
  if (room.has_mixture || room.has_liquid) parts.solvers[1].reserve(second);
  for (GrainSolver& solver : parts.solvers) solver.reserve_kinds();
  parts.spent.reserve(WorkingSet::chunk_size);
  parts.leaving.reserve(2 * WorkingSet::chunk_size);
}

void GrainFlight::add(const Shot& shot) {
  Parts& parts = this->parts();
  const auto slot = static_cast<std::uint32_t>(all().size());
  store_.add(GrainState::from(shot, context_.clock.now()));
  lookup_.keep_room();
  parts.rest.disturb(store_.tile_of(slot));
  const b2Vec2 travel = context_.def.step_s * shot.velocity;
  if (store_.grid().is_far(travel))
    parts.rest.disturb(store_.grid().tile_at(shot.position + travel));
  if (!parts.must_regroup)
    parts.must_regroup = parts.regions.is_split() || !parts.solvers[0].admit(slot);
}

void GrainFlight::remove(std::size_t slot) {
  Parts& parts = *parts_;
  // One that has left the solver to fly on held nothing up.
  if (context_.kinds.meets_shots(all()[slot].kind)) {
    parts.rest.disturb(store_.tile_of(slot));
    parts.has_lost_grains = true;
  }
  const GrainStore::Seat last = store_.seat(all().size() - 1);
  if (GrainSolver* solver = parts.solver_of(last)) solver->note_moved(last.index, slot);
  const GrainStore::Seat seat = store_.seat(slot);
  if (GrainSolver* solver = parts.solver_of(seat)) solver->note_removed(seat.index);
  store_.remove(slot);
}

void GrainFlight::remove_if(const std::function<bool(const Shot&)>& taken) {
  for (std::size_t slot = all().size(); slot-- > 0;) {
    if (taken(all()[slot].as_shot(context_.clock.now()))) remove(slot);
  }
}

void GrainFlight::set_velocity(std::size_t slot, b2Vec2 velocity) {
  GrainState& grain = store_.all_to_change()[slot];
  grain.velocity = velocity;
  grain.last_touch_tick = context_.clock.now().tick;
  note_changed(slot);
  parts_->rest.disturb(store_.grid().tile_at(grain.position() + context_.def.step_s * velocity));
}

bool GrainFlight::is_near_pile(const Shot& shot) const {
  const b2Vec2 ahead = shot.position + context_.clock.next().step_s * shot.velocity;
  // The margin is for the size and the motion of the grains.
  return store_.may_have_pile_in(
      inflated(box_between(shot.position, ahead),
               context_.kinds[shot.kind].radius_m + store_.grid().side_m()));
}

void GrainFlight::before_step() {
  awake_ = work_ = 0;
  if (!parts_ || context_.clock.next().step_s == 0) return;
  Parts& parts = this->parts();
  if (!std::exchange(parts.has_lost_grains, false) && all().empty()) {
    parts.must_regroup = true;
    return;
  }
  parts.is_stepping = true;
  parts.held_shots = parts.held_obstacles.refresh(context_, held_, store_);
  parts.must_regroup |= wake_for_changes();
  wake_round_bodies(context_.obstacles);
  if (parts.held_shots != nullptr) wake_round_bodies(*parts.held_shots);
  const bool is_stale = std::ranges::any_of(parts.solvers, &GrainSolver::is_stale) ||
                        ++parts.steps_since_regrouping >= parts.regions.safe_steps();
  if (parts.must_regroup || is_stale || parts.rest.needs_roll_call()) regroup();

  for (GrainSolver& solver : parts.solvers) solver.prepare();
  include_sleeping_bodies(context_.obstacles);
  if (parts.held_shots != nullptr) include_sleeping_bodies(*parts.held_shots);
  for (GrainSolver& solver : parts.solvers) solver.step(parts.held_shots);
  for (GrainSolver& solver : parts.solvers) commit(solver);
}

void GrainFlight::wake_all() {
  for (std::size_t slot = 0; slot < all().size(); ++slot)
    parts_->rest.disturb(store_.tile_of(slot));
}

void GrainFlight::wake_round(const b2AABB& change) {
  const b2AABB box = inflated(change, 0.5F * store_.grid().side_m());
  store_.for_each_piled_tile(box, [&](TileGrid::Tile tile) { parts_->rest.disturb(tile); });
  // Grains that do not pile are not counted by tile.
  if (all().size() > store_.piled()) parts_->rest.disturb(box);
}

bool GrainFlight::wake_for_changes() {
  Parts& parts = *parts_;
  const b2Vec2 gravity = context_.world.GetGravity();
  const std::uint64_t force_changes = context_.forces.changes();
  const bool has_new_gravity = std::exchange(parts.gravity, gravity) != gravity;
  if (std::exchange(parts.force_changes, force_changes) != force_changes || has_new_gravity)
    wake_all();

  context_.obstacles.look_for_changes();
  for (const ObstacleSet::Upheaval& upheaval : context_.obstacles.upheavals()) {
    for (std::size_t slot = 0; slot < all().size(); ++slot) {
      if (!lift_out(store_.all_to_change()[slot], upheaval, context_)) continue;
      note_changed(slot);
      parts.must_regroup = true;
    }
  }
  for (const auto& region :
       {context_.obstacles.take_changed_region(), parts.held_obstacles.take_changed_region()}) {
    for (const b2AABB& box : region.value_or(std::span<const b2AABB>())) wake_round(box);
  }
  const float step_s = context_.clock.next().step_s;
  return std::exchange(parts.step_s, step_s) != step_s;
}

void GrainFlight::wake_round_bodies(const ObstacleSet& obstacles) {
  RestMap& rest = parts_->rest;
  const float margin_m = 0.35F * store_.grid().side_m();
  // Where nothing piles, each grain keeps its own tile awake.
  const std::optional<b2AABB> piles = store_.pile_bounds();
  const bool is_anywhere = all().size() > store_.piled();
  const auto matters = [&](const ObstaclePart& part) {
    return part.fixture->GetBody()->IsEnabled() &&
           (is_anywhere || (piles && b2TestOverlap(*piles, part.marked)));
  };
  obstacles.for_each_moving([&](const ObstaclePart& part) {
    const b2Body& body = *part.fixture->GetBody();
    const bool stands = body.GetType() == b2_kinematicBody && body.GetAngularVelocity() == 0 &&
                        body.GetLinearVelocity() == b2Vec2(0, 0);
    if (matters(part) && (part.was_moved || (body.IsAwake() && !stands)))
      rest.keep_awake(inflated(part.marked, margin_m));
  });
  obstacles.for_each_moving([&](const ObstaclePart& part) {
    const b2Body& body = *part.fixture->GetBody();
    const b2AABB box = inflated(part.marked, margin_m);
    if (!body.IsAwake() && body.GetType() == b2_dynamicBody && matters(part) &&
        rest.is_awake_within(box))
      rest.keep_awake(box);
  });
}

void GrainFlight::include_sleeping_bodies(const ObstacleSet& obstacles) {
  obstacles.for_each_moving([&](const ObstaclePart& part) {
    b2Body& body = *part.fixture->GetBody();
    if (!body.IsAwake() && body.IsEnabled() && body.GetType() == b2_dynamicBody &&
        parts_->rest.is_awake_within(part.marked))
      parts_->solvers.at(parts_->regions.crowd_at(part.marked.GetCenter())).include(body);
  });
}

void GrainFlight::settle_accounts() {
  if (!parts_) return;
  for (GrainSolver& solver : parts_->solvers) solver.disband();
  parts_->must_regroup = true;
}

void GrainFlight::regroup() {
  Parts& parts = *parts_;
  settle_accounts();
  parts.regions.call_roll();
  context_.obstacles.for_each_moving([&](const ObstaclePart& part) {
    parts.regions.note_body(*part.fixture->GetBody(), part.marked);
  });
  parts.regions.share_out();
  for (std::size_t number = 0; number < parts.solvers.size(); ++number) {
    const Regions::Crowd& crowd = parts.regions.crowd(number);
    parts.solvers.at(number).gather(crowd.slots, crowd.pace);
  }
  parts.must_regroup = false;
  parts.steps_since_regrouping = 0;
}

void GrainFlight::commit(GrainSolver& solver) {
  Parts& parts = *parts_;
  work_ += solver.work();
  for (GrainChunk& chunk : solver.chunks()) {
    const ChunkResults& results = chunk.results();
    awake_ += results.awake;
    for (const Hit& hit : results.hits) note_hit(hit);
    for (const std::uint32_t slot : results.crossed) store_.note_place(slot);
    parts.spent.insert(parts.spent.end(), results.spent.begin(), results.spent.end());
    parts.leaving.insert(parts.leaving.end(), results.leaving.begin(), results.leaving.end());
    for (const RestMap::Tile tile : results.disturbed) parts.rest.disturb(tile);
    chunk.shapes().for_each_moving([&](const ShapeContact& contact) {
      if (!contact.is_shot() || !contact.has_touched()) return;
      const GrainState& grain = all()[solver.slot_of(contact.grain())];
      held_.note_bulk_touch(*contact.part().fixture, grain.kind,
                            grain.position() - contact.distance_m() * contact.normal(),
                            -contact.normal(), contact.impulse());
    });
  }
  for (const Hit& hit : solver.shared_hits()) note_hit(hit);
}

void GrainFlight::note_hit(Hit hit) {
  if (hit.target != nullptr) hit.struck_kind = held_.kind_of(*hit.target);
  if (hit.struck_kind) hit.target = nullptr;
  context_.events.note_hit(hit);
  if (context_.kinds[hit.shot.kind].on_hit == OnHit::release)
    context_.events.note_ending(hit.shot, EndReason::hit);
}

void GrainFlight::note_changed(std::size_t slot) {
  store_.note_place(slot);
  parts_->rest.disturb(store_.tile_of(slot));
  const GrainStore::Seat seat = store_.seat(slot);
  if (GrainSolver* solver = parts_->solver_of(seat)) solver->note_changed(seat.index);
}

void GrainFlight::keep_out_of_copied_bodies(GrainSolver& solver) {
  const std::span<GrainState> grains = store_.all_to_change();
  const auto recheck = [&](std::uint32_t slot) {
    bool is_carried =
        undo_crossings(grains[slot], context_.obstacles, Crossings::of_moving, context_);
    if (parts_->held_shots != nullptr)
      is_carried |=
          undo_crossings(grains[slot], *parts_->held_shots, Crossings::of_moving, context_);
    if (is_carried) note_changed(slot);
  };
  for (GrainChunk& chunk : solver.chunks()) {
    chunk.shapes().for_each_moving([&](const ShapeContact& contact) {
      const std::uint32_t slot = solver.slot_of(contact.grain());
      if (keep_in_front(grains[slot], contact.part(), contact.local_position(), context_))
        recheck(slot);
    });
    for (const std::uint32_t slot : chunk.results().thrown) recheck(slot);
  }
}

void GrainFlight::keep_out_of_bodies(const std::optional<b2AABB>& swept) {
  if (!parts_ || !parts_->is_stepping) return;
  Parts& parts = *parts_;
  for (GrainSolver& solver : parts.solvers) keep_out_of_copied_bodies(solver);
  const std::span<GrainState> grains = store_.all_to_change();
  const auto rescue = [&](const ObstacleSet* obstacles, const std::optional<b2AABB>& box) {
    if (!box) return;
    const b2AABB suspects = inflated(*box, b2_maxTranslation + store_.grid().side_m() / 3);
    for (std::size_t slot = 0; slot < grains.size(); ++slot) {
      if (contains(suspects, grains[slot].position()) &&
          undo_crossings(grains[slot], *obstacles, Crossings::of_runaways, context_))
        note_changed(slot);
    }
  };
  rescue(&context_.obstacles, swept);
  rescue(parts.held_shots, parts.held_obstacles.after_step());
}

void GrainFlight::finish_step() {
  if (!parts_ || !std::exchange(parts_->is_stepping, false)) return;
  std::vector<std::uint32_t>& spent = parts_->spent;
  std::vector<std::uint32_t>& leaving = parts_->leaving;
  store_.list_expired(leaving);
  leaving.insert(leaving.end(), spent.begin(), spent.end());
  std::sort(spent.begin(), spent.end());
  // From the last, so that no removal moves a grain that is still listed.
  std::sort(leaving.rbegin(), leaving.rend());
  leaving.erase(std::unique(leaving.begin(), leaving.end()), leaving.end());
  for (const std::uint32_t slot : leaving) {
    const Shot shot = all()[slot].as_shot(context_.clock.now());
    const bool is_spent = std::binary_search(spent.begin(), spent.end(), slot);
    const std::optional<EndReason> reason = context_.natural_end(shot);
    if (!is_spent && !reason && context_.kinds.meets_shots(shot.kind) && is_near_pile(shot))
      continue;
    remove(slot);
    if (is_spent) continue;  // Its hit ended it.
    if (reason) {
      context_.events.note_ending(shot, *reason);
    } else {
      rows_.add(shot);
    }
  }
  spent.clear();
  leaving.clear();
  parts_->rest.advance();
}

RestMap::Lease GrainFlight::lease_of(std::size_t slot) const {
  return parts_->rest.lease_of(store_.tile_of(slot));
}

std::uint32_t GrainFlight::rest_step() const {
  return parts_ ? parts_->rest.phase() : 0;
}

void GrainFlight::begin_restoring(std::size_t grains, std::uint32_t rest_step) {
  if (grains == 0) return;
  settle_accounts();
  store_.reserve(grains);
  store_.fit_grid(grains);
  Parts& parts = this->parts();
  parts.rest.reset();
  parts.rest.set_phase(rest_step);
  parts.gravity = context_.world.GetGravity();
  parts.force_changes = context_.forces.changes();
  context_.obstacles.forget_changes();
}

void GrainFlight::restore(const GrainState& grain, const GrainMemory& memory,
                          RestMap::Lease lease) {
  Parts& parts = this->parts();
  store_.add(grain, memory);
  lookup_.keep_room();
  parts.rest.grant(store_.tile_of(all().size() - 1), lease);
  parts.must_regroup = true;
}

}  // namespace salvo
