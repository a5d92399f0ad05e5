#include "flight/live/soundings.hpp"

#include <box2d/b2_contact.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "flight/box2d/contact_rules.hpp"
#include "flight/geometry/submersion.hpp"

namespace salvo {
namespace {

/// What is steeper than about 80° is a wall.
constexpr float least_upward = 0.17F;
constexpr float stale_gap_m = 0.25F;

b2AABB square_round(b2Vec2 point, float reach_m) {
  return inflated({point, point}, reach_m);
}

}  // namespace

Soundings::Soundings(const ShotContext& context, const GrainLookup& grains)
    : context_(context), grains_(grains), up_(-context.world.GetGravity()) {
  if (up_.Normalize() == 0) up_ = {0, 1};
}

template <class Visit>
void Soundings::for_each_beside(const b2Body& body, float radii, float gap_m,
                                const Visit& visit) const {
  for (const b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr;
       fixture = fixture->GetNext()) {
    if (fixture->IsSensor() || !is_solid(*fixture->GetShape())) continue;
    const Outline outline(*fixture->GetShape(), 0);
    b2AABB box{};
    fixture->GetShape()->ComputeAABB(&box, body.GetTransform(), 0);
    const float margin_m = gap_m + (radii - 1) * grains_.largest_radius_m();
    grains_.for_each_in(
        inflated(box, margin_m), [&](const GrainState& grain, const ShotKind& kind) {
          const Outline::Nearest nearest = outline.nearest(body.GetLocalPoint(grain.position()));
          if (nearest.distance_m < radii * kind.radius_m + gap_m && grains_.is_settled(grain))
            visit(grain, kind, body.GetWorldVector(nearest.normal), *fixture);
        });
  }
}

Footing Soundings::with_normal(Footing footing, b2Vec2 normal) const {
  normal.Normalize();
  footing.normal = normal;
  footing.slope_rad = std::atan2(b2Cross(up_, normal), b2Dot(up_, normal));
  return footing;
}

std::optional<Footing> Soundings::footing_of(b2Body& body) const {
  std::optional<Footing> flattest = footing_on_sand(body);
  for (b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
    b2Contact& contact = *edge->contact;
    if (!holds(contact)) continue;
    b2WorldManifold manifold{};
    contact.GetWorldManifold(&manifold);
    // A sleeping body that has been moved keeps its old contacts.
    if (manifold.separations[0] > stale_gap_m) continue;
    const bool is_first = contact.GetFixtureA()->GetBody() == &body;
    const b2Vec2 normal = is_first ? -manifold.normal : manifold.normal;
    if (b2Dot(normal, up_) > (flattest ? b2Dot(flattest->normal, up_) : least_upward))
      flattest = with_normal({.fixture = is_first ? contact.GetFixtureB() : contact.GetFixtureA()},
                             normal);
  }
  return flattest;
}

std::optional<Footing> Soundings::footing_on_sand(const b2Body& body) const {
  std::optional<KindId> sand;
  b2Vec2 sum(0, 0);
  float count = 0;
  // A body that walks on sand is in the air for an instant after each grain.
  for_each_beside(
      body, 1.4F, 2 * b2_linearSlop,
      [&](const GrainState& grain, const ShotKind& kind, b2Vec2 normal, const b2Fixture& fixture) {
        if (kind.liquid || b2Dot(normal, up_) > -least_upward ||
            !filters_meet(kind.filter, fixture.GetFilterData()))
          return;
        sand = grain.kind;
        sum += grain.position() - body.GetWorldCenter();
        ++count;
      });
  if (!sand) return std::nullopt;

  // The surface is levelled at a few places on either side, clear of the body's own footprint.
  const float radius_m = context_.kinds[*sand].radius_m;
  const b2Vec2 right = -up_.Skew();
  const b2Vec2 foot = body.GetWorldCenter() + 1 / count * height_of(sum) * up_;
  float half_width_m = 0;
  for (const b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr;
       fixture = fixture->GetNext()) {
    const Corners corners(*fixture->GetShape(), body.GetTransform());
    for (const b2Vec2 corner : corners.all())
      half_width_m =
          std::max(half_width_m, fixture->IsSensor() ? 0 : std::abs(across(corner - foot)));
  }
  b2Vec2 along = 1e-6F * right;
  for (const float radii : {2.0F, 4.0F, 6.0F}) {
    const float reach_m = half_width_m + radii * radius_m;
    const auto to_right = surface_near(foot + reach_m * right, radius_m, 1.5F * reach_m);
    const auto to_left = surface_near(foot - reach_m * right, radius_m, 1.5F * reach_m);
    const float run_m = (to_right ? reach_m : 0) + (to_left ? reach_m : 0);
    along += run_m * right +
             (to_right.value_or(height_of(foot)) - to_left.value_or(height_of(foot))) * up_;
  }
  return with_normal({.sand = sand}, along.Skew());
}

std::optional<float> Soundings::surface_near(b2Vec2 point, float radius_m, float reach_m) const {
  std::optional<float> highest_m;
  const b2AABB column =
      inflated(box_between(point - reach_m * up_, point + reach_m * up_), radius_m);
  grains_.for_each_in(column, [&](const GrainState& grain, const ShotKind& kind) {
    if (!kind.liquid && grains_.is_settled(grain) &&
        std::abs(across(grain.position() - point)) < 1.2F * radius_m)
      highest_m = std::max(highest_m.value_or(-b2_maxFloat), height_of(grain.position()));
  });
  return highest_m;
}

std::optional<Immersion> Soundings::immersion_of(const b2Body& body) const {
  Immersion immersion;
  int count = 0;
  int lead = 0;  // Of the commonest kind, by Boyer and Moore's vote.
  std::array<float, 2> level_by_side_m{-b2_maxFloat, -b2_maxFloat};
  const b2Vec2 centre = body.GetWorldCenter();
  for_each_beside(
      body, 3, 0,
      [&](const GrainState& grain, const ShotKind& kind, b2Vec2 normal, const b2Fixture&) {
        // A particle that has had no step has no density yet.
        if (!kind.liquid || (grain.density > 0 && grain.density < 0.8F)) return;
        const bool is_film = b2Dot(normal, up_) > 0.5F && next_toward(grain, up_) == nullptr;
        if (is_film) return;
        ++count;
        if (lead == 0) immersion.kind = grain.kind;
        lead += grain.kind == immersion.kind ? 1 : -1;
        float& level_m = level_by_side_m.at(across(grain.position() - centre) > 0 ? 1 : 0);
        level_m = std::max(level_m, height_of(grain.position() - centre) + 0.8F * kind.radius_m);
      });
  if (count < 2) return std::nullopt;

  // A side that is against a wall has liquid only at its foot.
  const auto [lower_m, higher_m] = std::minmax(level_by_side_m[0], level_by_side_m[1]);
  const bool agree = higher_m - lower_m < 3 * context_.kinds[immersion.kind].radius_m;
  const float level_m = agree ? 0.5F * (lower_m + higher_m) : higher_m;
  float wet_m2 = 0;
  float whole_m2 = 0;
  for (const b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr;
       fixture = fixture->GetNext()) {
    if (fixture->IsSensor()) continue;
    const Corners corners(*fixture->GetShape(), body.GetTransform());
    wet_m2 += part_below(corners.all(), centre, up_, level_m).area_m2;
    whole_m2 += part_below(corners.all(), centre, up_, b2_maxFloat).area_m2;
  }
  immersion.share = std::min(wet_m2 / whole_m2, 1.0F);
  return immersion;
}

const GrainState* Soundings::next_toward(const GrainState& from, b2Vec2 direction) const {
  const ShotKind& own = context_.kinds[from.kind];
  const GrainState* best = nullptr;
  float furthest_m = 0.5F * own.radius_m;
  const float reach_m = 1.7F * own.radius_m + 0.7F * grains_.largest_radius_m();
  grains_.for_each_in(
      square_round(from.position(), reach_m), [&](const GrainState& grain, const ShotKind& kind) {
        const b2Vec2 apart = grain.position() - from.position();
        // Less for going astray, so that a sounding goes straight.
        const float gain_m = b2Dot(apart, direction) - 0.3F * std::abs(b2Cross(apart, direction));
        if (kind.liquid != own.liquid || gain_m <= furthest_m || !grains_.is_settled(grain) ||
            apart.Length() > 1.7F * (own.radius_m + kind.radius_m))
          return;
        furthest_m = gain_m;
        best = &grain;
      });
  return best;
}

const GrainState* Soundings::way_round(const GrainState& from) const {
  constexpr int most_steps = 256;
  const ShotKind& kind = context_.kinds[from.kind];
  const auto is_roofed = [&](const GrainState& grain) {
    const b2Vec2 above = grain.position() + 2 * kind.radius_m * up_;
    bool is_found = false;
    context_.obstacles.for_each_near(
        {above, above, kind.radius_m}, context_.kinds.filter(from.kind),
        [&](const ObstaclePart& part) {
          const b2Vec2 local = part.fixture->GetBody()->GetLocalPoint(above);
          is_found = !part.fixture->IsSensor() &&
                     part.outline.nearest(local).distance_m < 0.5F * kind.radius_m;
          return !is_found;
        });
    return is_found;
  };
  if (!kind.liquid) return nullptr;
  for (const b2Vec2 side : {up_.Skew(), -up_.Skew()}) {
    const GrainState* at = &from;
    for (int step = 0; step < most_steps && at != nullptr && is_roofed(*at); ++step) {
      at = next_toward(*at, side + 0.4F * up_);
      const GrainState* higher = at != nullptr ? next_toward(*at, up_) : nullptr;
      if (higher != nullptr && height_of(higher->position() - from.position()) > kind.radius_m)
        return higher;
    }
  }
  return nullptr;
}

std::optional<Sounding> Soundings::depth_at(b2Vec2 point) const {
  if (!point.IsValid()) return std::nullopt;
  const GrainState* top = nullptr;
  float nearest_radii = 1.7F;  // As far as the middle of a gap between them can be.
  grains_.for_each_in(square_round(point, 0.7F * grains_.largest_radius_m()),
                      [&](const GrainState& grain, const ShotKind& kind) {
                        const float radii = b2Distance(grain.position(), point) / kind.radius_m;
                        if (radii >= nearest_radii || !grains_.is_settled(grain)) return;
                        nearest_radii = radii;
                        top = &grain;
                      });
  if (top == nullptr) return std::nullopt;
  const KindId kind = top->kind;
  const b2Vec2 right = -up_.Skew();
  for (const GrainState* next = top; next != nullptr;) {
    top = next;
    // It leans back toward the line above the point.
    const float astray = across(point - top->position()) / (8 * context_.kinds[top->kind].radius_m);
    next = next_toward(*top, up_ + std::clamp(astray, -0.25F, 0.25F) * right);
    if (next == nullptr || height_of(next->position()) <= height_of(top->position()))
      next = way_round(*top);
  }
  const float depth_m = height_of(top->position() - point) + context_.kinds[top->kind].radius_m;
  return depth_m >= 0 ? std::optional(Sounding{kind, depth_m}) : std::nullopt;
}

}  // namespace salvo
