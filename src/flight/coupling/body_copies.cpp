#include "flight/coupling/body_copies.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "flight/box2d/body_access.hpp"

namespace salvo {
namespace {

constexpr std::size_t usual_most_copies = 1024;

BodyCopy copy_of(b2Body& body) {
  const float mass = body.GetMass();
  const float inertia = central_inertia(body);
  return {.body = &body,
          .own = {mass > 0 ? 1 / mass : 0, inertia > 0 && !body.IsFixedRotation() ? 1 / inertia : 0,
                  body.GetLinearVelocity(), body.GetAngularVelocity()},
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
  copies_.back().welded_to = place;
  return place;
}

BodyCopies::Index BodyCopies::root_of(Index index) {
  while (copies_[index].welded_to != index)
    index = copies_[index].welded_to = copies_[copies_[index].welded_to].welded_to;
  return index;
}

void BodyCopies::weld(Index a, Index b) {
  a = root_of(a);
  b = root_of(b);
  copies_[std::max(a, b)].welded_to = std::min(a, b);
}

void BodyCopies::join() {
  // Each part is added to its root in turn, whose `offset` follows the centre of them all.
  for (Index index = 0; index < size(); ++index) {
    BodyCopy& part = copies_[index];
    BodyCopy& root = copies_[root_of(index)];
    RigidMotion& whole = *(part.whole = &root.own);
    if (&part == &root || whole.inverse_mass == 0) continue;
    const b2Vec2 apart = part.body->GetWorldCenter() - root.body->GetWorldCenter() + root.offset;
    const float share = whole.inverse_mass / (whole.inverse_mass + part.own.inverse_mass);
    const float inertia = 1 / whole.inverse_inertia + 1 / part.own.inverse_inertia +
                          share / whole.inverse_mass * apart.LengthSquared();
    whole = {share * part.own.inverse_mass, 1 / inertia,
             whole.velocity + share * (part.own.velocity - whole.velocity), whole.spin_rad_s};
    root.offset -= share * apart;
  }
  for (Index index = 1; index < size(); ++index) {
    const Index root = root_of(index);
    if (root == index || root == ground) continue;
    copies_[index].offset = copies_[index].body->GetWorldCenter() -
                            copies_[root].body->GetWorldCenter() + copies_[root].offset;
  }
}

void BodyCopies::begin_substep(b2Vec2 gravity, float substep_s) {
  for (BodyCopy& copy : std::span(copies_).subspan(1)) {
    RigidMotion& whole = *copy.whole;
    if (whole.inverse_mass == 0) continue;
    const bool is_root = &whole == &copy.own;
    if (is_root) whole.velocity += substep_s * copy.body->GetGravityScale() * gravity;
    copy.apply(copy.from_grains);
    copy.apply(copy.from_links);
    if (!is_root) continue;
    whole.velocity *= 1 / (1 + substep_s * copy.body->GetLinearDamping());
    whole.spin_rad_s /= 1 + substep_s * copy.body->GetAngularDamping();
  }
}

void BodyCopies::end_substep(float substep_s) {
  for (BodyCopy& copy : std::span(copies_).subspan(1)) {
    copy.owed += copy.from_grains;
    copy.travel += substep_s * copy.velocity_at({0, 0});
    if (copy.whole->spin_rad_s == 0) continue;
    copy.angle_rad += substep_s * copy.whole->spin_rad_s;
    copy.rotation.Set(copy.angle_rad);
  }
}

void BodyCopies::hand_over(float step_s) {
  // Above what Box2D puts to sleep, since the copies balance less exactly than its own solver does.
  constexpr float usual_tolerance = 3;
  constexpr float lulled_tolerance = 30;
  island_moves_.assign(size(), false);
  for (const BodyCopy& copy : std::span(copies_).subspan(1)) {
    const float tolerance = copy.is_lulled ? lulled_tolerance : usual_tolerance;
    if (copy.body->IsAwake() ||
        copy.velocity_at({0, 0}).Length() > tolerance * b2_linearSleepTolerance ||
        std::abs(copy.whole->spin_rad_s) > tolerance * b2_angularSleepTolerance)
      island_moves_[copy.island] = true;
  }
  for (const BodyCopy& copy : std::span(copies_).subspan(1)) {
    if (!copy.is_dynamic() || !island_moves_[copy.island]) continue;
    // Waking a body that is awake would start its wait for sleep again.
    if (!copy.body->IsAwake()) copy.body->SetAwake(true);
    copy.body->ApplyForceToCenter(1 / step_s * copy.owed.linear, false);
    copy.body->ApplyTorque(copy.owed.angular / step_s, false);
  }
}

}  // namespace salvo
