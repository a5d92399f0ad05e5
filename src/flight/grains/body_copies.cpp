#include "flight/grains/body_copies.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace salvo {
namespace {

constexpr std::size_t usual_most_copies = 1024;

BodyCopy copy_of(b2Body& body) {
  const float mass = body.GetMass();
  // Box2D gives the inertia about the body's origin.
  const float inertia = body.GetInertia() - mass * body.GetLocalCenter().LengthSquared();
  return {.body = &body,
          .inverse_mass = mass > 0 ? 1 / mass : 0,
          .inverse_inertia = inertia > 0 && !body.IsFixedRotation() ? 1 / inertia : 0,
          .velocity = body.GetLinearVelocity(),
          .spin_rad_s = body.GetAngularVelocity(),
          .angle_rad = body.GetAngle(),
          .rotation = body.GetTransform().q};
}

}  // namespace

BodyCopies::BodyCopies() : copies_(1), places_(2 * usual_most_copies, ground) {
  copies_.reserve(usual_most_copies);
  island_moves_.reserve(usual_most_copies);
}

void BodyCopies::clear() {
  if (size() > 1) std::fill(places_.begin(), places_.end(), ground);
  copies_.assign(1, {});
}

BodyCopies::Index& BodyCopies::place_of(const b2Body& body) {
  const std::uint64_t hash = reinterpret_cast<std::uintptr_t>(&body) * 0x9E37'79B9'7F4A'7C15U;
  for (auto place = static_cast<std::size_t>(hash >> 32U);; ++place) {
    Index& index = places_[place & (places_.size() - 1)];
    if (index == ground || copies_[index].body == &body) return index;
  }
}

BodyCopies::Index BodyCopies::index_of(b2Body& body) {
  if (body.GetType() == b2_staticBody) return ground;
  if (const Index known = place_of(body); known != ground) return known;
  if (2 * copies_.size() > places_.size()) {
    places_.assign(2 * places_.size(), ground);
    for (Index index = 1; index < size(); ++index) place_of(*copies_[index].body) = index;
  }
  Index& place = place_of(body);
  place = size();
  copies_.push_back(copy_of(body));
  return place;
}

void BodyCopies::begin_substep(b2Vec2 gravity, float substep_s) {
  for (BodyCopy& copy : std::span(copies_).subspan(1)) {
    if (copy.inverse_mass == 0) continue;
    copy.velocity += substep_s * copy.body->GetGravityScale() * gravity;
    copy.apply(copy.from_grains);
    copy.apply(copy.from_links);
    copy.velocity *= 1 / (1 + substep_s * copy.body->GetLinearDamping());
    copy.spin_rad_s /= 1 + substep_s * copy.body->GetAngularDamping();
  }
}

void BodyCopies::end_substep(float substep_s) {
  for (BodyCopy& copy : std::span(copies_).subspan(1)) {
    copy.owed += copy.from_grains;
    copy.travel += substep_s * copy.velocity;
    if (copy.spin_rad_s == 0) continue;
    copy.angle_rad += substep_s * copy.spin_rad_s;
    copy.rotation.Set(copy.angle_rad);
  }
}

void BodyCopies::hand_over(float step_s) {
  // Above what Box2D puts to sleep, since the copies balance less exactly than its own solver does.
  constexpr float tolerance = 3;
  island_moves_.assign(size(), false);
  for (const BodyCopy& copy : std::span(copies_).subspan(1)) {
    if (copy.body->IsAwake() || copy.velocity.Length() > tolerance * b2_linearSleepTolerance ||
        std::abs(copy.spin_rad_s) > tolerance * b2_angularSleepTolerance)
      island_moves_[copy.island] = true;
  }
  for (const BodyCopy& copy : std::span(copies_).subspan(1)) {
    if (copy.inverse_mass == 0 || !island_moves_[copy.island]) continue;
    // Waking a body that is awake would start its wait for sleep again.
    if (!copy.body->IsAwake()) copy.body->SetAwake(true);
    copy.body->ApplyForceToCenter(1 / step_s * copy.owed.linear, false);
    copy.body->ApplyTorque(copy.owed.angular / step_s, false);
  }
}

}  // namespace salvo
