#include "game/render/terrain.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "flight/geometry/boxes.hpp"

namespace salvo {
namespace {

/// Closer than this, two bodies touch.
constexpr float touching_m = 0.06F;
constexpr float thickest_beam_m = 1.25F;
constexpr float thickest_wall_m = 2.5F;
constexpr float longest_overhang_m = 5;
/// More would be a forest, in a scene that is not meant to look built.
constexpr std::size_t most_piers = 30;

/// A convex piece of any static body.
struct Solid {
  std::vector<b2Vec2> corners;
  b2AABB box;
  const BodyDef* body;

  /// The shares of the way from `from` to `to` between which that line is inside, or within
  /// `slack_m` (Cyrus and Beck, 1978). The first is the greater if it never is.
  [[nodiscard]] Range cover(b2Vec2 from, b2Vec2 to, float slack_m) const {
    Range inside{0, 1};
    for (std::size_t i = 0; i < corners.size(); ++i) {
      b2Vec2 inward = (corners[(i + 1) % corners.size()] - corners[i]).Skew();
      inward.Normalize();
      const float depth = b2Dot(from - corners[i], inward) + slack_m;
      const float gain = b2Dot(to - from, inward);
      if (gain == 0 && depth < 0) return {1, 0};
      if (gain > 0) inside.low = std::max(inside.low, -depth / gain);
      if (gain < 0) inside.high = std::min(inside.high, -depth / gain);
    }
    return inside;
  }
  /// Where a plumb line at `x` goes in and comes out, as heights.
  [[nodiscard]] Range heights_at(float x) const {
    const Range shares = cover({x, box.lowerBound.y}, {x, box.upperBound.y}, 0);
    return {std::lerp(box.lowerBound.y, box.upperBound.y, shares.low),
            std::lerp(box.lowerBound.y, box.upperBound.y, shares.high)};
  }
};

void add_solids(const BodyDef& body, b2Vec2 position, std::vector<Solid>& solids) {
  const b2Transform pose(position, b2Rot(to_radians(body.angle_deg)));
  const auto add = [&](std::span<const b2Vec2> local) {
    std::vector<b2Vec2> corners;
    for (const b2Vec2 corner : local) corners.push_back(b2Mul(pose, corner));
    if (signed_area(corners) < 0) std::ranges::reverse(corners);
    solids.push_back({corners, box_round(corners), &body});
  };
  for (const Polygon& piece : pieces_of(body.shape)) add(piece.corners());
  if (const b2Vec2 half = half_size_of(body.shape); std::holds_alternative<Box>(body.shape))
    add(std::array{-half, b2Vec2(half.x, -half.y), half, b2Vec2(-half.x, half.y)});
}

Terrain::Make make_of(const BodyDef& body, Backdrop backdrop) {
  const bool is_town = backdrop == Backdrop::harbour || backdrop == Backdrop::foundry;
  if (!std::holds_alternative<Box>(body.shape))
    return is_town || area_of(body.shape) < 12 ? Terrain::Make::masonry : Terrain::Make::rock;
  const b2Vec2 size = std::get<Box>(body.shape).size;
  if (is_town && size.y <= thickest_beam_m && size.x > 3 * size.y) return Terrain::Make::girder;
  return is_town || std::min(size.x, size.y) <= thickest_wall_m ? Terrain::Make::masonry
                                                                : Terrain::Make::rock;
}

void add_faces(const Solid& solid, std::size_t slab, std::span<const Solid> solids, float floor_y,
               std::vector<Terrain::Face>& faces) {
  const bool is_mass =
      std::min(solid.box.GetExtents().x, solid.box.GetExtents().y) > thickest_wall_m / 2 &&
      area_of(solid.body->shape) > 12;
  for (std::size_t i = 0; i < solid.corners.size(); ++i) {
    const b2Vec2 from = solid.corners[i];
    const b2Vec2 to = solid.corners[(i + 1) % solid.corners.size()];
    b2Vec2 outward = -(to - from).Skew();
    const float length_m = outward.Normalize();
    std::vector<Range> covered{{1, 1}};
    for (const Solid& other : solids) {
      if (&other == &solid || !Terrain::takes(*other.body)) continue;
      const Range part = other.cover(from + touching_m * outward, to + touching_m * outward, 0);
      if (part.low < part.high) covered.push_back(part);
    }
    std::ranges::sort(covered, {}, &Range::low);
    float reached = 0;
    for (const Range& part : covered) {
      if ((part.low - reached) * length_m > touching_m)
        faces.push_back(
            {from + reached * (to - from), from + part.low * (to - from), slab,
             is_mass && from.y > floor_y && outward.y > 0.7F && solid.body->friction > 0.3F});
      reached = std::max(reached, part.high);
    }
  }
}

/// Whether it is narrow and has nothing under it, as a bracket under a beam has.
bool hangs(const Solid& solid, std::span<const Solid> solids) {
  return solid.box.GetExtents().x < 1.5F && solid.box.lowerBound.y > 0.5F &&
         std::ranges::none_of(solids, [&](const Solid& under) {
           return under.box.lowerBound.y < solid.box.lowerBound.y &&
                  b2TestOverlap(inflated(solid.box, 0.2F), under.box);
         });
}

/// From the left of what holds a solid up to the right of it. Nothing if nothing does.
std::optional<Range> support_of(const Solid& solid, std::span<const Solid> solids) {
  std::optional<Range> held;
  for (const Solid& other : solids) {
    if (&other == &solid || !b2TestOverlap(inflated(solid.box, 0.2F), other.box)) continue;
    const bool reaches_lower = other.box.lowerBound.y < solid.box.lowerBound.y - 0.2F;
    const bool hangs_from_it = other.box.GetExtents().x > 2 * solid.box.GetExtents().x;
    const bool is_lighter = solid.body->material != no_material && other.body->is_terrain();
    if (!reaches_lower && !hangs_from_it && !is_lighter) continue;
    if (!hangs_from_it && !is_lighter && hangs(other, solids)) continue;
    held = Range{std::min(held ? held->low : b2_maxFloat, other.box.lowerBound.x),
                 std::max(held ? held->high : -b2_maxFloat, other.box.upperBound.x)};
  }
  return held;
}

void add_piers(const Solid& solid, std::span<const Solid> solids, float floor_y,
               std::vector<Terrain::Pier>& piers) {
  const auto add = [&](float x) {
    const float top_y = solid.heights_at(x).low;
    float foot_y = floor_y - 30;
    for (const Solid& other : solids) {
      const Range heights = other.heights_at(x);
      if (heights.low < heights.high && heights.high < top_y - 0.2F && other.body->is_terrain())
        foot_y = std::max(foot_y, heights.high);
    }
    piers.push_back({{x, top_y + 0.1F}, foot_y});
  };
  const float left = solid.box.lowerBound.x;
  const float right = solid.box.upperBound.x;
  const auto held = support_of(solid, solids);
  if (!held && right - left < longest_overhang_m) return add((left + right) / 2);
  if (!held || held->low - left > longest_overhang_m) add(left + 0.7F);
  if (!held || right - held->high > longest_overhang_m) add(right - 0.7F);
}

}  // namespace

bool Terrain::suits(const Scene& scene) {
  constexpr std::size_t most_bodies = 1000;
  constexpr std::size_t most_pieces = 400;
  if (scene.bodies.size() > most_bodies) return false;
  std::size_t pieces = 0;
  for (const BodyDef& body : scene.bodies) {
    if (body.kind == BodyKind::fixed && body.copies() <= most_copies)
      pieces += body.copies() *
                (pieces_of(body.shape).size() + (std::holds_alternative<Box>(body.shape) ? 1 : 0));
  }
  return pieces <= most_pieces;
}

Terrain::Terrain(const Scene& scene, float floor_y) {
  if (!suits(scene)) return;
  std::vector<Solid> solids;
  for (const BodyDef& body : scene.bodies) {
    if (body.kind != BodyKind::fixed || body.copies() > most_copies) continue;
    for (std::size_t copy = 0; copy < body.copies(); ++copy)
      add_solids(body, body.position_of(copy), solids);
  }
  const bool has_weight = scene.gravity.y < 0 && scene.shown_backdrop() != Backdrop::space;
  for (const Solid& solid : solids) {
    if (takes(*solid.body)) {
      add_faces(solid, slabs.size(), solids, floor_y, faces);
      slabs.push_back(
          {solid.corners, make_of(*solid.body, scene.shown_backdrop()), solid.body->colour});
    }
    if (has_weight && piers.size() <= most_piers && solid.box.lowerBound.y > floor_y &&
        !scene.is_fixed_earth(*solid.body))
      add_piers(solid, solids, floor_y, piers);
  }
  if (piers.size() > most_piers) piers.clear();
}

}  // namespace salvo
