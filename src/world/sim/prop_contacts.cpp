#include "world/sim/prop_contacts.hpp"

#include "flight/box2d/contact_rules.hpp"

namespace salvo {

void PropContacts::PreSolve(b2Contact* contact, const b2Manifold* old_manifold) {
  const auto a = Props::number_of(*contact->GetFixtureA()->GetBody());
  const auto b = Props::number_of(*contact->GetFixtureB()->GetBody());
  if (!a || !b) return;
  if (assemblies_.pass_through(*a, *b)) return contact->SetEnabled(false);
  if (old_manifold->pointCount == 0) refitter_.warm_start(*contact);
  smooth_seam(*contact);
  if (!contact->IsEnabled()) return;
  impacts_.note_touching(*contact, *old_manifold);
  if (contact->GetRestitution() == 0) return;
  contact->SetRestitutionThreshold(
      BounceThreshold(tick_s * world_.GetGravity().Length(), tick_s).speed_m_s());
  for (const std::size_t number : {*a, *b}) {
    const Prop& prop = props_.all()[number];
    time_bounce(*contact, *prop.body, prop.previous.position, tick_s);
  }
}

void PropContacts::PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) {
  impacts_.note_solved(*contact, *impulse);
  machines_.note_solved(*contact);
}

}  // namespace salvo
