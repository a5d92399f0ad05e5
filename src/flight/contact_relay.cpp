#include "flight/contact_relay.hpp"

#include <box2d/b2_contact.h>

#include <utility>

namespace salvo {

ContactRelay::ContactRelay(b2World& world, Notice on_begin, Notice on_disabled)
    : world_(world), on_begin_(std::move(on_begin)), on_disabled_(std::move(on_disabled)) {}

void ContactRelay::attach() {
  if (std::exchange(attached_, true)) return;
  next_ = world_.GetContactManager().m_contactListener;
  world_.SetContactListener(this);
}

void ContactRelay::detach() {
  if (!std::exchange(attached_, false)) return;
  b2ContactListener* first = world_.GetContactManager().m_contactListener;
  if (first == this) {
    world_.SetContactListener(next_);
    return;
  }
  auto* relay = dynamic_cast<ContactRelay*>(first);
  while (relay != nullptr && relay->next_ != this)
    relay = dynamic_cast<ContactRelay*>(relay->next_);
  if (relay != nullptr) relay->next_ = next_;
}

void ContactRelay::BeginContact(b2Contact* contact) {
  // Unless it is a sensor's, PreSolve follows at once, and may yet turn it off.
  const bool solid = !contact->GetFixtureA()->IsSensor() && !contact->GetFixtureB()->IsSensor();
  just_begun_ = solid ? contact : nullptr;
  if (next_ != nullptr) next_->BeginContact(contact);
}

void ContactRelay::EndContact(b2Contact* contact) {
  if (next_ != nullptr) next_->EndContact(contact);
}

void ContactRelay::PreSolve(b2Contact* contact, const b2Manifold* old_manifold) {
  if (next_ != nullptr) next_->PreSolve(contact, old_manifold);
  const bool begins = std::exchange(just_begun_, nullptr) == contact;
  if (!contact->IsEnabled()) {
    on_disabled_(*contact);
  } else if (begins) {
    on_begin_(*contact);
  }
}

void ContactRelay::PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) {
  if (next_ != nullptr) next_->PostSolve(contact, impulse);
}

}  // namespace salvo
