#include "flight/grains/grain_flight.hpp"

#include <algorithm>
#include <utility>

#include "flight/grains/barrier.hpp"
#include "flight/grains/grain_solver.hpp"

namespace salvo {

const ObstacleSet* HeldObstacles::refresh(const ShotContext& context, const HeldShots& held) {
  const BodyPool& pool = held.pool();
  std::erase_if(listed_, [&](const Listed& listed) {
    if (pool.body(listed.loan) != nullptr) return false;
    obstacles_->remove(listed.id);
    is_listed_[listed.loan.slot] = false;
    return true;
  });
  for (const Handle loan : pool.bodies().active()) {
    b2Body& body = *pool.body(loan);
    is_listed_.resize(std::max<std::size_t>(is_listed_.size(), loan.slot + 1));
    if (is_listed_[loan.slot] || !context.kinds.meets_shots(held.kind_of(loan))) continue;
    if (!obstacles_) obstacles_.emplace(context.def.bounds);
    listed_.push_back({loan, obstacles_->add(body)});
    is_listed_[loan.slot] = true;
  }
  if (listed_.empty()) return nullptr;
  obstacles_->before_step(context.world.GetGravity(), context.clock.next().step_s);
  return &*obstacles_;
}

struct GrainFlight::Parts {
  explicit Parts(const ShotContext& context) : solver(context) {}

  GrainSolver solver;
  RestMap rest;
  HeldObstacles held_obstacles;
  const ObstacleSet* held_shots = nullptr;  ///< In the latest step.
  b2Vec2 gravity{0, 0};                     ///< Likewise, as is the next.
  std::uint64_t force_changes = 0;
  bool is_stepping = false;
  bool all_stopped = false;
  std::vector<std::uint32_t> spent;
  std::vector<std::uint32_t> leaving;
};

GrainFlight::GrainFlight(ShotContext& context, CoastingFlight& rows, HeldShots& held)
    : context_(context), rows_(rows), held_(held), store_(context) {}

GrainFlight::~GrainFlight() = default;

GrainFlight::Parts& GrainFlight::parts() {
  if (!parts_) parts_ = std::make_unique<Parts>(context_);
  return *parts_;
}

void GrainFlight::reserve(KindId kind, std::size_t shots) {
  reserved_ += shots;
  store_.reserve(reserved_);
  parts().solver.reserve(reserved_, context_.kinds[kind].liquid);
  parts().spent.reserve(WorkingSet::chunk_size);
  parts().leaving.reserve(2 * WorkingSet::chunk_size);
}

void GrainFlight::add(const Shot& shot) {
  store_.add(shot);
  parts().rest.disturb(parts().rest.tile_at(shot.position));
}

void GrainFlight::remove(std::size_t slot) {
  parts_->rest.disturb(parts_->rest.tile_at(all()[slot].anchor));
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
  parts_->rest.disturb(parts_->rest.tile_at(grain.anchor));
}

void GrainFlight::before_step() {
  awake_ = 0;
  if (all().empty() || context_.clock.next().step_s == 0) return;
  Parts& parts = *parts_;
  parts.is_stepping = true;
  parts.solver.prepare(store_.live_by_kind());
  parts.held_shots = parts.held_obstacles.refresh(context_, held_);
  wake_for_changes();
  wake_for_bodies(context_.obstacles);
  if (parts.held_shots != nullptr) wake_for_bodies(*parts.held_shots);
  // One more step after the last tile falls asleep stops its grains.
  if (parts.rest.is_all_asleep() && std::exchange(parts.all_stopped, true)) return;
  parts.all_stopped = parts.rest.is_all_asleep();
  parts.solver.step(store_, parts.rest, parts.held_shots);
  commit();
}

void GrainFlight::wake_for_changes() {
  Parts& parts = *parts_;
  parts.rest.fit(parts.solver.rules().largest_radius_m());
  const b2Vec2 gravity = context_.world.GetGravity();
  const std::uint64_t force_changes = context_.forces.changes();
  if (std::exchange(parts.gravity, gravity) != gravity) parts.rest.disturb_all();
  if (std::exchange(parts.force_changes, force_changes) != force_changes) parts.rest.disturb_all();
  for (const auto& region :
       {context_.obstacles.take_changed_region(), parts.held_obstacles.take_changed_region()}) {
    if (region) parts.rest.disturb(*region);
  }
}

void GrainFlight::wake_for_bodies(const ObstacleSet& obstacles) {
  Parts& parts = *parts_;
  const float margin_m = 4 * parts.solver.rules().largest_radius_m();
  obstacles.for_each_moving([&](const ObstaclePart& part) {
    const b2Body& body = *part.fixture->GetBody();
    const bool stands = body.GetType() == b2_kinematicBody && body.GetAngularVelocity() == 0 &&
                        body.GetLinearVelocity() == b2Vec2(0, 0);
    if (body.IsEnabled() && (part.was_moved || (body.IsAwake() && !stands)))
      parts.rest.keep_awake(inflated(part.marked, margin_m));
  });
  obstacles.for_each_moving([&](const ObstaclePart& part) {
    b2Body& body = *part.fixture->GetBody();
    if (body.IsAwake() || !body.IsEnabled() || body.GetType() != b2_dynamicBody) return;
    const b2AABB box = inflated(part.marked, margin_m);
    if (!parts.rest.is_awake_within(box)) return;
    parts.rest.keep_awake(box);
    parts.solver.include(body);
  });
}

void GrainFlight::commit() {
  Parts& parts = *parts_;
  for (GrainChunk& chunk : parts.solver.chunks()) {
    const GrainChunk::Results& results = chunk.results();
    awake_ += results.awake;
    for (const Hit& hit : results.hits) note_hit(hit);
    for (const RestMap::Tile tile : results.disturbed) parts.rest.disturb(tile);
    parts.spent.insert(parts.spent.end(), results.spent.begin(), results.spent.end());
    parts.leaving.insert(parts.leaving.end(), results.leaving.begin(), results.leaving.end());
    chunk.shapes().for_each_moving([&](const ShapeContact& contact) {
      if (!contact.is_shot() || !contact.has_touched()) return;
      const b2Vec2 point = all()[parts.solver.slot_of(contact.grain())].position() -
                           contact.distance_m() * contact.normal();
      held_.note_bulk_touch(*contact.part().fixture, point, -contact.normal(), contact.impulse());
    });
  }
  for (const Hit& hit : parts.solver.shared_hits()) note_hit(hit);
}

void GrainFlight::note_hit(const Hit& hit) {
  context_.events.note_hit(hit);
  if (context_.kinds[hit.shot.kind].on_hit == OnHit::release)
    context_.events.note_ending(hit.shot, EndReason::hit);
}

void GrainFlight::keep_out_of_bodies(const std::optional<b2AABB>& swept) {
  if (!parts_ || !parts_->is_stepping) return;
  Parts& parts = *parts_;
  const std::span<GrainState> grains = store_.all_to_change();
  const auto recheck = [&](GrainState& grain) {
    undo_crossings(grain, context_.obstacles, Crossings::of_moving, context_);
    if (parts.held_shots != nullptr)
      undo_crossings(grain, *parts.held_shots, Crossings::of_moving, context_);
  };
  for (GrainChunk& chunk : parts.solver.chunks()) {
    chunk.shapes().for_each_moving([&](const ShapeContact& contact) {
      GrainState& grain = grains[parts.solver.slot_of(contact.grain())];
      if (keep_in_front(grain, contact.part(), contact.local_position(), context_)) recheck(grain);
    });
    for (const std::uint32_t slot : chunk.results().thrown) recheck(grains[slot]);
  }
  const auto rescue = [&](const ObstacleSet* obstacles, const std::optional<b2AABB>& box) {
    if (!box) return;
    const b2AABB suspects =
        inflated(*box, b2_maxTranslation + parts.solver.rules().largest_radius_m());
    for (GrainState& grain : grains) {
      if (contains(suspects, grain.anchor) &&
          undo_crossings(grain, *obstacles, Crossings::of_runaways, context_))
        parts.rest.disturb(parts.rest.tile_at(grain.anchor));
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
    remove(slot);
    if (std::binary_search(spent.begin(), spent.end(), slot)) continue;  // Its hit ended it.
    if (const auto reason = context_.natural_end(shot)) {
      context_.events.note_ending(shot, *reason);
    } else {
      rows_.add(shot);
    }
  }
  spent.clear();
  leaving.clear();
  parts_->rest.advance();
}

}  // namespace salvo
