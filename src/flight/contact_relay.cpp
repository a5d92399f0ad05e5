#include "flight/contact_relay.hpp"

#include <box2d/b2_contact.h>

#include <utility>

#include "flight/one_sided.hpp"
#include "flight/sweep.hpp"

namespace salvo {

ContactRelay::ContactRelay(b2World& world, Notice on_begin, Notice on_disabled, Notice prepare,
                           IsShot is_shot)
    : world_(world),
      on_begin_(std::move(on_begin)),
      on_disabled_(std::move(on_disabled)),
      prepare_(std::move(prepare)),
      is_shot_(std::move(is_shot)) {}

void ContactRelay::attach() {
  world_.SetContactListener(link(world_.GetContactManager().m_contactListener));
}

void ContactRelay::detach() {
  world_.SetContactListener(unlink(world_.GetContactManager().m_contactListener));
}

void ContactRelay::BeginContact(b2Contact* contact) {
  // Unless it is a sensor's, PreSolve follows at once, and may yet turn it off.
  const bool solid = !contact->GetFixtureA()->IsSensor() && !contact->GetFixtureB()->IsSensor();
  just_begun_ = solid ? contact : nullptr;
  if (solid && prepare_) prepare_(*contact);
  if (next() != nullptr) next()->BeginContact(contact);
}

void ContactRelay::EndContact(b2Contact* contact) {
  if (next() != nullptr) next()->EndContact(contact);
}

void ContactRelay::PreSolve(b2Contact* contact, const b2Manifold* old_manifold) {
  if (next() != nullptr) next()->PreSolve(contact, old_manifold);
  const bool begins = std::exchange(just_begun_, nullptr) == contact;
  const bool was_turned_off = !contact->IsEnabled();
  const bool is_on_edge = is_one_sided(*contact->GetFixtureA()->GetShape()) && is_shot_ &&
                          is_shot_(*contact->GetFixtureB());
  const Passage passage =
      is_on_edge ? let_out_of_one_sided(*contact, *old_manifold, begins) : Passage::none;
  if (was_turned_off) {
    on_disabled_(*contact);
  } else if (passage == Passage::turned_back || (begins && passage == Passage::none)) {
    on_begin_(*contact);
  }
}

void ContactRelay::PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) {
  if (next() != nullptr) next()->PostSolve(contact, impulse);
}

}  // namespace salvo
