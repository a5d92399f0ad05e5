#include <algorithm>
#include <cassert>
#include <chrono>
#include <salvo/pool/body_pool.hpp>

#include "pool/body_index.hpp"
#include "pool/body_reset.hpp"

namespace salvo {
namespace {

/// Of any pool, since one pool's release may end a contact with another's body.
thread_local int operations_under_way = 0;

}  // namespace

/// Times a change to the pool, and marks it as under way: disabling a body calls the world's
/// EndContact listener, which may ask for another release from inside this one.
class BodyPool::Operation {
 public:
  explicit Operation(BodyPool& pool) : pool_(pool) {
    assert(!pool.operating_ && !pool.world_.IsLocked());
    pool.operating_ = true;
    ++operations_under_way;
  }
  Operation(const Operation&) = delete;
  Operation& operator=(const Operation&) = delete;
  ~Operation() {
    --operations_under_way;
    pool_.operating_ = false;
    const std::chrono::duration<double, std::milli> busy =
        std::chrono::steady_clock::now() - start_;
    pool_.counters_.busy_ms += busy.count();
  }

 private:
  BodyPool& pool_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

BodyPool::BodyPool(b2World& world, const BodyPoolDef& def)
    : world_(world),
      def_(def),
      index_(new BodyIndex(def.room)),
      bodies_(
          max_pool_size,
          [this](std::uint32_t slot) {
            OwnedBody body = make_body(slot, BodySpec(), false);
            park(*body, slot);
            return body;
          },
          [this](OwnedBody& body, std::uint32_t slot) { park(*body, slot); }, def.room) {
  def_.size = std::min(def_.size, pool_size_limit(def_.strategy));
  bodies_.prewarm(bodies_to_keep());
  counters_ = {};
}

BodyPool::~BodyPool() {
  // Destroying a body calls the world's EndContact listener, which may still ask about the others.
  const Operation operation(*this);
  while (const Handle handle = bodies_.oldest()) bodies_.discard(handle);
  bodies_.trim(0);
}

Handle BodyPool::acquire(const BodySpec& spec) {
  const Operation operation(*this);
  const bool overflowing = bodies_.active_count() >= def_.size;
  if (overflowing || bodies_.reserved_count() == 0) ++counters_.misses;
  if (overflowing && !make_room()) {
    ++counters_.refused;
    return {};
  }

  Handle handle;
  if (bodies_.reserved_count() > 0) {
    handle = bodies_.acquire();
    dress(*body(handle), handle.slot, spec);
  } else {
    handle = bodies_.acquire_new([&](std::uint32_t slot) { return make_body(slot, spec, true); });
  }
  ++counters_.acquired;
  counters_.peak_active = std::max(counters_.peak_active, bodies_.active_count());
  return handle;
}

bool BodyPool::has_room() const {
  const bool may_grow = def_.overflow == Overflow::grow;
  return bodies_.active_count() < (may_grow ? pool_size_limit(def_.strategy) : def_.size);
}

bool BodyPool::make_room() {
  if (has_room()) {
    ++def_.size;
    ++counters_.grown;
    return true;
  }
  // While a shrink waits for bodies to come back, recycling would keep all of them out for ever.
  const Handle oldest = bodies_.oldest();
  if (def_.overflow != Overflow::recycle || !oldest || bodies_.active_count() > def_.size) {
    return false;
  }
  if (recycle_notice_) recycle_notice_(oldest);
  ++counters_.recycled;
  return take_back(oldest);
}

ReleaseResult BodyPool::release(Handle handle) {
  if (world_.IsLocked() || operations_under_way > 0 || !bodies_.is_active(handle))
    return release_later(handle);
  const Operation operation(*this);
  take_back(handle);
  return ReleaseResult::released;
}

void BodyPool::release_all() {
  if (world_.IsLocked() || operations_under_way > 0) {
    deferred_.insert(deferred_.end(), bodies_.active().begin(), bodies_.active().end());
    return;
  }
  const Operation operation(*this);
  while (const Handle handle = bodies_.oldest()) take_back(handle);
}

ReleaseResult BodyPool::release_later(Handle handle) {
  if (!bodies_.is_active(handle)) {
    bodies_.release(handle);  // Only counts it.
    return ReleaseResult::stale;
  }
  deferred_.push_back(handle);
  return ReleaseResult::deferred;
}

bool BodyPool::take_back(Handle handle) {
  if (b2Body* returning = body(handle)) {
    if (return_notice_) return_notice_(handle, *returning);
    // While the loan lasts, so that an EndContact listener can still tell whose body this is.
    if (!stays_enabled(def_.strategy) && returning->GetContactList() != nullptr)
      returning->SetEnabled(false);
  }
  const bool surplus = bodies_.size() > bodies_to_keep();
  if (!(surplus ? bodies_.discard(handle) : bodies_.release(handle))) return false;
  ++counters_.released;
  if (surplus) ++counters_.destroyed;
  return true;
}

void BodyPool::after_step() {
  if (deferred_.empty() && repark_end_ == 0 && bodies_.size() == bodies_to_keep()) return;
  const Operation operation(*this);
  while (!deferred_.empty()) {  // A release may defer further ones.
    const Handle handle = deferred_.back();
    deferred_.pop_back();
    take_back(handle);
  }
  approach_size();
}

bool BodyPool::is_changing() const {
  if (bodies_.size() > bodies_to_keep()) return bodies_.reserved_count() > 0;
  return bodies_.size() < bodies_to_keep() || repark_end_ > 0;
}

void BodyPool::approach_size() {
  const std::uint32_t size = bodies_.size();
  const std::uint32_t wanted = bodies_to_keep();
  const std::uint32_t budget = def_.changes_per_step;
  if (size < wanted) {
    bodies_.prewarm(size + std::min(budget, wanted - size));
  } else if (size > wanted) {
    bodies_.trim(size - std::min(budget, size - wanted));
    counters_.destroyed += size - bodies_.size();
  } else {
    // Only at the right size, so that no more than the limit are ever stacked.
    for (std::uint32_t done = 0; done < budget && repark_end_ > 0; ++done) {
      bodies_.refresh(--repark_end_);
    }
  }
}

void BodyPool::resize(std::uint32_t size) {
  size = std::min(size, pool_size_limit(def_.strategy));
  if (size != def_.size) ++counters_.resizes;
  def_.size = size;
}

void BodyPool::set_strategy(Strategy strategy) {
  if (strategy == def_.strategy) return;
  def_.strategy = strategy;
  repark_end_ = bodies_.slot_end();
  resize(def_.size);
}

Handle BodyPool::loan_of(const b2Body& body) const {
  const std::optional<std::uint32_t> slot = index_->find(&body);
  const Handle handle = slot ? bodies_.loan_of(*slot) : Handle{};
  return this->body(handle) == &body ? handle : Handle{};
}

bool BodyPool::owns(const b2Body& body) const {
  const std::optional<std::uint32_t> slot = index_->find(&body);
  const OwnedBody* owned = slot ? bodies_.peek(*slot) : nullptr;
  return owned != nullptr && owned->get() == &body;
}

OwnedBody BodyPool::make_body(std::uint32_t slot, const BodySpec& spec, bool in_play) {
  OwnedBody body =
      def_.factory ? OwnedBody(def_.factory(world_)) : create_circle(world_, spec, in_play);
  if (def_.factory) {
    if (slot >= snapshots_.size()) snapshots_.resize(slot + 1);
    snapshots_[slot] = BodySnapshot(*body);
    body->SetEnabled(false);
    if (in_play) launch_body(*body, spec);
  }
  index_->assign(slot, body.get());
  ++counters_.created;
  return body;
}

void BodyPool::dress(b2Body& body, std::uint32_t slot, const BodySpec& spec) const {
  // A body parked by filter keeps its contacts until the next step. Left in place, they would carry
  // the old shot's friction and impulses over, and hide a new hit on the same target.
  if (body.GetContactList() != nullptr) body.SetEnabled(false);
  if (def_.factory) {
    snapshots_[slot].restore(body);
  } else {
    dress_circle(body, spec);
  }
  launch_body(body, spec);
}

void BodyPool::park(b2Body& body, std::uint32_t slot) const {
  if (stays_enabled(def_.strategy) && !def_.factory)
    body.GetFixtureList()->GetShape()->m_radius = ParkingLot::body_radius_m;
  park_body(body, def_.strategy, def_.lot.place(slot, def_.strategy));
}

std::uint32_t BodyPool::bodies_to_keep() const {
  return def_.strategy == Strategy::none ? 0 : def_.size;
}

}  // namespace salvo
