#include "flight/contact_relay.hpp"

#include <utility>

namespace salvo {

ContactRelay::ContactRelay(b2World& world, std::function<void(b2Contact&)> on_begin)
    : world_(world),
      next_(world.GetContactManager().m_contactListener),
      on_begin_(std::move(on_begin)) {
  world.SetContactListener(this);
}

ContactRelay::~ContactRelay() {
  world_.SetContactListener(next_);
}

void ContactRelay::BeginContact(b2Contact* contact) {
  on_begin_(*contact);
  if (next_ != nullptr) next_->BeginContact(contact);
}

void ContactRelay::EndContact(b2Contact* contact) {
  if (next_ != nullptr) next_->EndContact(contact);
}

void ContactRelay::PreSolve(b2Contact* contact, const b2Manifold* old_manifold) {
  if (next_ != nullptr) next_->PreSolve(contact, old_manifold);
}

void ContactRelay::PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) {
  if (next_ != nullptr) next_->PostSolve(contact, impulse);
}

}  // namespace salvo
