#include "world/sim/blast.hpp"

#include "flight/box2d/world_access.hpp"
#include "flight/geometry/boxes.hpp"
#include "world/sim/filters.hpp"

namespace salvo {
namespace {

struct NearestProp final : b2RayCastCallback {
  float ReportFixture(b2Fixture* fixture, const b2Vec2& at, const b2Vec2& /*normal*/,
                      float along) override {
    if ((fixture->GetFilterData().categoryBits & category::any_prop) == 0)
      return -1;  // Pass over it.
    body = fixture->GetBody();
    point = at;
    return fraction = along;  // Look only for nearer ones.
  }

  b2Body* body = nullptr;
  b2Vec2 point{0, 0};
  float fraction = 1;
};

}  // namespace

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
    const b2Vec2 end = centre + blast.radius_m * direction;
    if (end == centre)
      continue;  // Far from the origin a short ray rounds to nothing, which Box2D refuses.
    NearestProp nearest;
    world.RayCast(&nearest, centre, end);
    if (nearest.body == nullptr) continue;
    const float strength = blast.power / blast_rays * (1 - nearest.fraction * nearest.fraction);
    hits.at(count++) = {nearest.body, nearest.point, strength * direction};
  }
  return std::span(hits).first(count);
}

bool is_shielded(const b2World& world, b2Vec2 centre, b2Vec2 point) {
  NearestProp nearest;
  if (b2DistanceSquared(centre, point) > 0) world.RayCast(&nearest, centre, point);
  return nearest.body != nullptr;
}

}  // namespace salvo
