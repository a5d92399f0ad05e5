#include "world/sim/blast.hpp"

#include "flight/box2d/world_access.hpp"
#include "flight/geometry/boxes.hpp"
#include "world/sim/filters.hpp"

namespace salvo {
namespace {

struct NearestProp final : b2RayCastCallback {
  explicit NearestProp(CallbackRef<bool(b2Fixture&)> test) : counts(test) {}

  float ReportFixture(b2Fixture* fixture, const b2Vec2& at, const b2Vec2& /*normal*/,
                      float along) override {
    if ((fixture->GetFilterData().categoryBits & category::any_prop) == 0 || !counts(*fixture))
      return -1;  // Pass over it.
    hit = {fixture->GetBody(), at, along};
    return along;  // Look only for nearer ones.
  }

  CallbackRef<bool(b2Fixture&)> counts;
  std::optional<RayHit> hit;
};

}  // namespace

std::optional<RayHit> first_prop_along(const b2World& world, b2Vec2 from, b2Vec2 to,
                                       CallbackRef<bool(b2Fixture&)> counts) {
  NearestProp nearest(counts);
  // Far from the origin a short ray rounds to nothing, which Box2D refuses.
  if (b2DistanceSquared(from, to) > 0) world.RayCast(&nearest, from, to);
  return nearest.hit;
}

std::span<const BlastHit> cast_blast(const b2World& world, b2Vec2 centre, const BlastDef& blast,
                                     std::array<BlastHit, blast_rays>& hits) {
  bool has_prop_in_reach = false;
  for_each_fixture_in(
      world, inflated({centre, centre}, blast.radius_m), [&](const b2Fixture& fixture) {
        has_prop_in_reach |= (fixture.GetFilterData().categoryBits & category::any_prop) != 0;
      });
  if (!has_prop_in_reach) return {};
  std::size_t count = 0;
  for (std::size_t ray = 0; ray < blast_rays; ++ray) {
    const b2Vec2 direction =
        b2Rot(2 * b2_pi * (static_cast<float>(ray) + 0.5F) / blast_rays).GetXAxis();
    const auto hit = first_prop_along(world, centre, centre + blast.radius_m * direction);
    if (!hit) continue;
    const float strength = blast.power / blast_rays * (1 - hit->fraction * hit->fraction);
    hits.at(count++) = {hit->body, hit->point, strength * direction};
  }
  return std::span(hits).first(count);
}

}  // namespace salvo
