// The keys of fills and ground, which both take up a region.
#include <fmt/core.h>
#include <algorithm>
#include "flight/geometry/boxes.hpp"
#include "flight/grains/fill_lattice.hpp"
#include "support/text.hpp"
#include "world/scene/schema.hpp"
#include "world/scene/schema_keys.hpp"

namespace salvo {
namespace {

constexpr std::string_view too_thin_for_earth =
    "earth must be at least 0.25 m thick. Make it thicker.";

/// The key that says where a region is.
Key key_of(const Region& region) {
  if (region.points.empty()) return area_key();
  return region.is_stroke() ? Key{"stroke", "Brush"} : Key{"outline", "Outline"};
}

}  // namespace

void Schema::fill(FillDef& fill) {
  kind_named(fill.projectile, "Projectile", "\"sand\"");
  region(fill);
}

void Schema::region(Region& region) {
  const bool is_stroke = keys_->is_present({"stroke", "Brush"}, region.is_stroke());
  if (!is_stroke && !keys_->is_present({"outline", "Outline"}, region.is_outline())) {
    keys_.required(area_key(), region.area);
    keys_.optional(Key{"surface", "Surface", {0, 1, "of the area's height"}}.hidden(),
                   region.surface, {});
    return;
  }
  const Key points =
      Key{is_stroke ? "stroke" : "outline", is_stroke ? "Brush" : "Outline", limits::coordinate}
          .hidden();
  const std::size_t fewest = is_stroke ? 1 : 3;
  bool is_set = keys_.required(points, region.points);
  keys_.forbid(region.points.size() < fewest || region.points.size() > Region::max_points, points,
               fmt::format("{} has from {} to {} points.", is_stroke ? "a stroke" : "an outline",
                           fewest, Region::max_points));
  if (is_stroke)
    is_set |=
        keys_.required(Key{"width", "Width", limits::length}.such_as("2.0"), region.stroke_width_m);
  if (is_set && !region.points.empty()) region.fit_area_to_points();
}

void Schema::fills(Scene& scene) {
  double total = 0;
  keys_.list({"fill", "Fills", {0, 256}}, scene.fills, [&](FillDef& def) {
    fill(def);
    if (!keys_->checks()) return;
    const Key key = key_of(def);
    keys_.forbid(!b2TestOverlap(def.area, scene.bounds), key,
                 "it lies outside the bounds. Move it, or widen bounds.",
                 "it lies outside the world. Move it, or widen the scene's World limits.");
    const double places = count_places(def, scene);
    keys_.forbid(places == 0, key, "it is too small for one shot. Widen it, or lower the radius.");
    total += places;
    keys_.forbid(
        total > max_fill_places, key,
        fmt::format("this makes about {} shots, past the limit of {} for all fills. Shrink the "
                    "area, or raise the radius.",
                    with_commas(static_cast<std::uint64_t>(total)), with_commas(max_fill_places)));
  });
}

void Schema::ground(GroundDef& ground) {
  const Key kind = Key{"kind", "Kind"}.such_as("\"earth\"");
  keys_.required(kind, ground.kind);
  keys_.forbid(!scene_.materials.earth(), kind,
               "materials.toml has no material that is diggable. Put earth back.");
  region(ground);
}

void Schema::grounds(Scene& scene) {
  keys_.list({"ground", "Ground", {0, 1000}}, scene.grounds, [&](GroundDef& def) {
    ground(def);
    const b2Vec2 half = def.area.GetExtents();
    keys_.forbid(def.is_stroke() && def.stroke_width_m < earth_cell_m, {"width", "Width"},
                 too_thin_for_earth);
    keys_.forbid(2 * std::min(half.x, half.y) < 0.999F * earth_cell_m, key_of(def),
                 too_thin_for_earth);
    count_ground(key_of(def), def.area, 1);
  });
}

void Schema::earth(const BodyDef& body) {
  const Key key{"material", "Material"};
  const b2Vec2 half = half_size_of(body.shape);
  keys_.forbid(2 * std::min(half.x, half.y) < earth_cell_m, key, too_thin_for_earth);
  earth_bodies_ += body.copies();
  keys_.forbid(earth_bodies_ > max_earth_bodies, key,
               fmt::format("past the limit of {} bodies of earth. Use fewer, larger ones.",
                           with_commas(max_earth_bodies)));
  count_ground(key, body.box_of(0), static_cast<double>(body.copies()));
}

void Schema::count_ground(const Key& key, const b2AABB& box, double copies) {
  if (!keys_->checks()) return;
  const b2Vec2 half = inflated(box, 4).GetExtents();
  ground_m2_ += 4 * copies * half.x * half.y;
  keys_.forbid(ground_m2_ > max_ground_m2, key,
               fmt::format("this makes about {} m² of ground, past the limit of {}. Make the earth "
                           "shallower, and put a plain static body under it.",
                           with_commas(static_cast<std::uint64_t>(ground_m2_)),
                           with_commas(static_cast<std::uint64_t>(max_ground_m2))));
}

}  // namespace salvo
