#include "flight/coupling/buoyancy.hpp"

#include <algorithm>
#include <tuple>

#include "flight/coupling/trembling.hpp"
#include "flight/geometry/sorted.hpp"

namespace salvo {
namespace {

/// How soon the liquid that a body displaces would be stopped by the drag that is given to it.
constexpr float drag_per_s = 4;
/// Liquid takes time to seep under a hull.
constexpr float fastest_seepage_m_s = 0.6F;
constexpr float fastest_helped_m_s = 1;

/// 1 up to half the limit, and 0 from the limit on.
float fading(float speed_m_s, float limit_m_s) {
  return std::clamp(2 - 2 * speed_m_s / limit_m_s, 0.0F, 1.0F);
}

bool any_is_wet(std::span<const Bather> bathers) {
  return std::ranges::any_of(bathers, &Bather::is_wet);
}

/// Calls `visit(run)` for each run of items that have one `key`.
template <class Item, class Key, class Visit>
void for_each_run(std::span<const Item> items, Key key, const Visit& visit) {
  while (!items.empty()) {
    const std::span<const Item> run = run_with(items, items.front().*key, key);
    visit(run);
    items = items.subspan(run.size());
  }
}

/// Calls `visit(corners, fixture)` for each solid shape of a body that the liquid meets.
template <class Visit>
void for_each_outline(b2Body& body, const Bath& bath, const Visit& visit) {
  for (b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr;
       fixture = fixture->GetNext()) {
    if (bath.meets(*fixture))
      visit(Corners(*fixture->GetShape(), body.GetTransform()).all(), *fixture);
  }
}

}  // namespace

void Buoyancy::reserve(std::size_t contacts) {
  constexpr std::size_t usual_most_bodies = 1024;
  bathers_.reserve(contacts);
  members_.reserve(usual_most_bodies);
  is_covered_.reserve(usual_most_bodies);
  lifts_.reserve(usual_most_bodies);
}

void Buoyancy::clear() {
  bathers_.clear();
  members_.clear();
  lifts_.clear();
}

void Buoyancy::describe(const GrainStep& step, BodyCopies& bodies) {
  std::erase_if(bathers_, [&](const Bather& bather) {
    const BodyCopy& body = bodies[bather.contact->body()];
    return !body.is_dynamic() || body.whole->inverse_mass == 0;
  });
  for (Bather& bather : bathers_) {
    const GrainIndex index = bather.contact->grain();
    const GrainState& grain = step.set.grain(index);
    const GrainKind& kind = step.kind_of(index);
    bather.island = bodies[bather.contact->body()].island;
    bather.whole = bodies.root_of(bather.contact->body());
    bather.position = grain.position();
    bather.is_wet = kind.is_liquid && grain.density > 0.9F && !bather.contact->is_pinched() &&
                    bather.contact->distance_m() < 2.5F * kind.radius_m;
    if (!bather.is_wet) continue;
    const float pressure =
        kind.liquid.pressure_at(grain.density, step.set.memory(index).stiffness_scale);
    const float depth_m = pressure * kind.inverse_density / gravity_m_s2_;
    bather.head_m = b2Dot(bather.position, up_) + depth_m;
    // A few drops that lie on a body say nothing of the level round it.
    if (b2Dot(bather.contact->normal(), up_) > 0.7F && depth_m < 2 * kind.radius_m)
      bather.is_wet = false;
  }
  std::ranges::sort(bathers_, {}, [](const Bather& bather) {
    return std::tuple(bather.island, bather.whole, bather.order);
  });
  for (BodyCopies::Index copy = 1; copy < bodies.size(); ++copy) {
    if (bodies[copy].is_dynamic() && bodies[copy].whole->inverse_mass > 0)
      members_.push_back({bodies[copy].island, bodies.root_of(copy), copy});
  }
  std::ranges::sort(members_, {}, [](const Member& member) {
    return std::tuple(member.island, member.whole, member.copy);
  });
  is_covered_.assign(bodies.size(), false);
}

void Buoyancy::survey(const GrainStep& step, BodyCopies& bodies) {
  up_ = -step.context.world.GetGravity();
  gravity_m_s2_ = up_.Normalize();
  if (bathers_.empty() || gravity_m_s2_ == 0) return;
  describe(step, bodies);
  for_each_run<Bather>(bathers_, &Bather::island, [&](std::span<const Bather> bathers) {
    const auto members = run_with(members_, bathers[0].island, &Member::island);
    lull_if_trembling(step, bodies, bathers, members);
    if (any_is_wet(bathers)) survey_island(step, bodies, bathers, members);
  });
  for (Lift& lift : lifts_) {
    lift.given = wanted(step, bodies, lift);
    bodies[lift.whole].from_grains += lift.given;
  }
}

/// Bodies that touch are judged together: each block of a dam may be covered where it is not wet.
void Buoyancy::survey_island(const GrainStep& step, const BodyCopies& bodies,
                             std::span<const Bather> bathers, std::span<const Member> members) {
  const auto beside = [&](std::uint32_t whole) -> std::span<const Bather> {
    return run_with(bathers, whole, &Bather::whole);
  };
  const Bath bath(step, bathers, up_);
  Bath::Exposure exposure;
  for (auto member = members.begin(); !exposure.is_dry && member != members.end(); ++member) {
    if (bath.examine(*bodies[member->copy].body, beside(member->whole), exposure))
      is_covered_[member->whole] = true;
  }
  const bool is_bathed = !exposure.is_dry && !bath.is_held_back(exposure);
  for_each_run(members, &Member::whole, [&](std::span<const Member> parts) {
    const std::uint32_t whole = parts[0].whole;
    if (is_bathed)
      return add_bathed(step, bodies, bath, beside(whole), parts, is_covered_[whole],
                        exposure.is_covered[Bath::left] || exposure.is_covered[Bath::right]);
    if (any_is_wet(beside(whole))) add_seeping(step, bodies, beside(whole), parts);
  });
}

void Buoyancy::add_bathed(const GrainStep& step, const BodyCopies& bodies, const Bath& island_bath,
                          std::span<const Bather> bathers, std::span<const Member> parts,
                          bool is_covered, bool is_beside_cover) {
  const Bath own_bath = any_is_wet(bathers) ? Bath(step, bathers, up_) : island_bath;
  if (!own_bath.is_calm()) return;
  const b2Vec2 origin = bodies[parts[0].whole].body->GetWorldCenter();
  const float level_m = island_bath.level_m() - b2Dot(origin, up_);
  const float doubt_m = 0.5F * own_bath.radius_m();
  Submerged wet;
  float doubtful_m2 = 0;
  float area_m2 = 0;
  float weight_n = 0;
  for (const Member& part : parts) {
    b2Body& body = *bodies[part.copy].body;
    weight_n += body.GetMass() * body.GetGravityScale() * gravity_m_s2_;
    for_each_outline(body, own_bath, [&](std::span<const b2Vec2> corners, const b2Fixture&) {
      const Submerged below = part_below(corners, origin, up_, level_m);
      wet += below;
      area_m2 += part_below(corners, origin, up_, b2_maxFloat).area_m2;
      doubtful_m2 += part_below(corners, origin, up_, level_m + doubt_m).area_m2 -
                     part_below(corners, origin, up_, level_m - doubt_m).area_m2;
    });
  }
  if (wet.area_m2 <= 0) return;

  const float substep_s = step.rules.substep_s();
  const float per_m2 = own_bath.density() * gravity_m_s2_;
  const float surplus_n = per_m2 * wet.area_m2 - weight_n;
  // Where the level is makes no odds to one that would sink even if all of it were under.
  if (weight_n > 1.1F * per_m2 * area_m2) doubtful_m2 = 0;
  const float doubt_n =
      0.5F * per_m2 * doubtful_m2 + own_bath.density_spread() * gravity_m_s2_ * 0.3F * wet.area_m2;
  // One that is sinking needs no help to land, and would stir the liquid without feeling that. But
  // the particles press it against any wall beside it, down which it would only creep.
  const RigidMotion& motion = *bodies[parts[0].whole].whole;
  const float size_m = std::sqrt(wet.area_m2);
  const float resting_m_s = is_beside_cover ? 0.6F : 0.05F;
  is_covered &= surplus_n > 0 ||
                motion.velocity.Length() + std::abs(motion.spin_rad_s) * size_m < resting_m_s;
  const bool has_surfaced = surplus_n > 0 && !own_bath.is_overhead();
  if (!is_covered && (has_surfaced || std::abs(surplus_n) <= doubt_n)) return;
  const float drag_kg = drag_per_s * substep_s * own_bath.density() * wet.area_m2;
  lifts_.push_back(
      {.sort = is_covered ? Lift::Sort::covered : Lift::Sort::free,
       .whole = parts[0].whole,
       .bathers = bathers,
       .ideal = Impulse::at(1 / wet.area_m2 * wet.moment, substep_s * per_m2 * wet.area_m2 * up_),
       .drag_kg = drag_kg,
       .spin_drag_kg_m2 = drag_kg * wet.area_m2 / 3,
       .sense = std::copysign(1.0F, surplus_n),
       .most = substep_s * (per_m2 * wet.area_m2 +
                            own_bath.mean_pressure() * (own_bath.radius_m() + 0.5F * size_m)),
       .most_on_particle = substep_s * 6 * own_bath.radius_m() *
                           (own_bath.mean_pressure() + per_m2 * own_bath.radius_m())});
}

void Buoyancy::add_seeping(const GrainStep& step, const BodyCopies& bodies,
                           std::span<const Bather> bathers, std::span<const Member> parts) {
  const Bath bath(step, bathers, up_);
  // Beside an end, and not over it as in a bucket.
  const auto head_beside = [&](b2Vec2 end, b2Vec2 outward) -> std::optional<float> {
    const float reach_m = 5 * bath.radius_m();
    const auto found = std::ranges::find_if(bathers, [&](const Bather& bather) {
      return bather.is_wet && b2Distance(bather.position, end) < reach_m &&
             b2Dot(bather.position - end, outward) > 0 &&
             b2Dot(bather.contact->normal(), outward) > 0;
    });
    if (found == bathers.end()) return std::nullopt;
    return std::min(found->head_m, bath.highest_head_m());
  };
  const b2Vec2 origin = bodies[parts[0].whole].body->GetWorldCenter();
  Impulse ideal;
  const auto seep_under = [&](b2Vec2 from, b2Vec2 to, const b2Fixture& fixture) {
    b2Vec2 along = to - from;
    const float length_m = along.Normalize();
    const b2Vec2 normal = -along.Skew();
    if (b2Dot(normal, up_) > -0.9F) return;
    const std::optional<float> first_m = head_beside(from, -along);
    const std::optional<float> last_m = head_beside(to, along);
    constexpr int samples = 8;
    for (int sample = 0; first_m && last_m && sample < samples; ++sample) {
      const float share = (static_cast<float>(sample) + 0.5F) / samples;
      const b2Vec2 point = from + share * length_m * along;
      if (bath.is_wet(point, normal, bathers) || !bath.is_covered(point, normal, fixture, bathers))
        continue;
      const float depth_m =
          std::max(*first_m + share * (*last_m - *first_m) - b2Dot(point, up_), 0.0F);
      const float force_n = bath.density() * gravity_m_s2_ * depth_m * length_m / samples;
      ideal += Impulse::at(point - origin, step.rules.substep_s() * force_n * up_);
    }
  };
  for (const Member& part : parts) {
    for_each_outline(*bodies[part.copy].body, bath,
                     [&](std::span<const b2Vec2> corners, const b2Fixture& fixture) {
                       for (std::size_t i = 0; i < corners.size(); ++i)
                         seep_under(corners[i], corners[(i + 1) % corners.size()], fixture);
                     });
  }
  if (ideal.linear != b2Vec2(0, 0))
    lifts_.push_back(
        {.sort = Lift::Sort::seeping, .whole = parts[0].whole, .bathers = bathers, .ideal = ideal});
}

Impulse Buoyancy::wanted(const GrainStep& step, const BodyCopies& bodies, const Lift& lift) const {
  const BodyCopy& root = bodies[lift.whole];
  const b2Vec2 velocity = root.velocity_at({0, 0});
  if (lift.sort == Lift::Sort::seeping)
    return lift.ideal * fading(b2Dot(velocity, up_), fastest_seepage_m_s);

  Impulse missing = lift.ideal;
  missing += {-lift.drag_kg * velocity, -lift.spin_drag_kg_m2 * root.whole->spin_rad_s};
  for (const Bather& bather : lift.bathers) {
    if (!step.kind_of(bather.contact->grain()).is_liquid) continue;
    Impulse own = bather.contact->lasting_impulse(step);
    // A particle that cannot get out from under it is left to bear it, and is not crushed.
    if (bather.contact->is_pinched() && own.linear.Length() > lift.most_on_particle)
      own = own * (lift.most_on_particle / own.linear.Length());
    const b2Vec2 arm = bodies[bather.contact->body()].offset - root.offset;
    missing += {-own.linear, -own.angular - b2Cross(arm, own.linear)};
  }
  if (lift.sort == Lift::Sort::covered) return missing;
  // The help does work that nothing pays for, so one that is well on its way gets none.
  const float most = lift.most * fading(lift.sense * b2Dot(velocity, up_), fastest_helped_m_s);
  return {lift.sense * std::clamp(lift.sense * b2Dot(missing.linear, up_), 0.0F, most) * up_, 0};
}

void Buoyancy::solve(const GrainStep& step, BodyCopies& bodies) {
  for (Lift& lift : lifts_) {
    Impulse change = lift.given * -1;
    lift.given = wanted(step, bodies, lift);
    change += lift.given;
    bodies[lift.whole].apply(change);
    bodies[lift.whole].from_grains += change;
  }
}

}  // namespace salvo
