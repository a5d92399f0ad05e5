#include "flight/coupling/trembling.hpp"

#include <algorithm>
#include <cmath>

namespace salvo {
namespace {

// Times for which a body has been among the same particles.
constexpr float lulled_from_s = 30;
constexpr float lulled_until_s = 32;
constexpr float counted_again_from_s = 24;
/// A particle counts no further, so that a few that are stuck to a body do not outvote the rest.
constexpr float longest_bathing_s = 45;

constexpr float trembling_m_s = 0.15F;
constexpr float trembling_rad_s = 0.2F;

/// Calls `visit(GrainIndex)` for each particle of liquid.
template <class Visit>
void for_each_particle(const GrainStep& step, std::span<const Bather> bathers, const Visit& visit) {
  for (const Bather& bather : bathers) {
    if (step.kind_of(bather.contact->grain()).is_liquid) visit(bather.contact->grain());
  }
}

bool may_be_lulled(const b2Body& body) {
  return body.IsSleepingAllowed() && body.GetWorld()->GetAllowSleeping() &&
         body.GetJointList() == nullptr && body.GetLinearVelocity().Length() < trembling_m_s &&
         std::abs(body.GetAngularVelocity()) < trembling_rad_s;
}

}  // namespace

void lull_if_trembling(const GrainStep& step, BodyCopies& bodies, std::span<const Bather> bathers,
                       std::span<const Member> members) {
  float count = 0;
  float total_s = 0;
  float total_m_s = 0;
  for_each_particle(step, bathers, [&](GrainIndex particle) {
    ++count;
    total_s += step.set.memory(particle).bathing_s;
    total_m_s += step.set.grain(particle).velocity.Length();
  });
  const bool is_due = total_s > count * lulled_from_s;
  const bool is_over = total_s > count * lulled_until_s;
  if (!is_due && !bodies[bathers[0].whole].body->IsAwake()) return;
  for_each_particle(step, bathers, [&](GrainIndex particle) {
    float& bathing_s = step.set.memory(particle).bathing_s;
    bathing_s = std::min(bathing_s + step.context.clock.next().step_s,
                         is_over ? counted_again_from_s : longest_bathing_s);
  });

  const auto is_fit = [&](const Member& member) {
    return may_be_lulled(*bodies[member.copy].body);
  };
  if (!is_due || total_m_s > count * trembling_m_s || !std::ranges::all_of(members, is_fit)) return;
  for (const Member& member : members) {
    BodyCopy& copy = bodies[member.copy];
    copy.body->SetAwake(false);
    copy.whole->velocity.SetZero();
    copy.whole->spin_rad_s = 0;
    copy.is_lulled = true;
  }
}

}  // namespace salvo
