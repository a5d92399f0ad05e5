#include "world/sim/fills.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "flight/geometry/boxes.hpp"
#include "flight/grains/grain_rules.hpp"
#include "support/text.hpp"

namespace salvo {
namespace {

constexpr std::size_t max_held_places = 10'000;
/// Box2D pairs bodies that are within 0.2 m, which for a smaller radius is hundreds for each.
constexpr float small_radius_m = 0.025F;
constexpr std::size_t max_small_held_places = 1500;

/// What earlier fills and placed shots take of a fill's area.
std::vector<Region> taken_from_fill(const Scene& scene, std::size_t fill) {
  std::vector<Region> taken;
  const auto take = [&](const Region& other) {
    if (b2TestOverlap(other.area, scene.fills[fill].area)) taken.push_back(other);
  };
  for (std::size_t earlier = 0; earlier < fill; ++earlier) take(scene.fills[earlier]);
  for (const PlacedShot& shot : scene.placed_shots)
    take({.area = inflated({shot.position, shot.position},
                           scene.projectiles[shot.projectile].radius_m)});
  return taken;
}

}  // namespace

std::optional<std::string> held_fill_fault(const Scene& scene, Flight pool_flight) {
  double places = 0;
  std::size_t limit = max_held_places;
  for (const FillDef& fill : scene.fills) {
    const ProjectileDef& kind = scene.projectiles[fill.projectile];
    if (kind.flight_under(pool_flight) != Flight::held) continue;
    places += count_places(fill, scene);
    if (kind.radius_m < small_radius_m) limit = max_small_held_places;
    if (places <= static_cast<double>(limit)) continue;
    return fmt::format(
        "the fills would give bodies to about {} shots, past the limit of {}. Write flight = "
        "\"bulk\" under [projectile.{}]{}, or shrink the fills.",
        with_commas(static_cast<std::uint64_t>(places)), with_commas(limit), printable(kind.name),
        kind.flight ? "" : ", use --flight bulk");
  }
  return std::nullopt;
}

void place_fills(const Scene& scene, Projectiles& shots) {
  for (std::size_t index = 0; index < scene.fills.size(); ++index) {
    const FillDef& fill = scene.fills[index];
    // A little less, so that rounding does not take the row that rests on another fill.
    const float clearance_m = 0.986F * resting_distance_m(scene.projectiles[fill.projectile]);
    const std::vector<Region> taken = taken_from_fill(scene, index);
    shots.fill(fill.projectile, fill.area, [&](b2Vec2 place) {
      const auto covers = [&](const Region& other) { return other.covers(place, clearance_m); };
      return (fill.points.empty() ? place.y <= fill.top_at(place.x) : fill.covers(place, 0)) &&
             std::none_of(taken.begin(), taken.end(), covers);
    });
  }
}

}  // namespace salvo
