#include "world/scene/fill_lattice.hpp"

#include <algorithm>
#include <cmath>

#include "flight/geometry/boxes.hpp"
#include "flight/grains/liquid.hpp"
#include "world/scene/grain_packing.hpp"

namespace salvo {
namespace {

/// Of a hexagonal lattice, as a share of its spacing.
constexpr double row_pitch = 0.8660254;
/// In radii. It gives each particle a circle's area.
constexpr double liquid_spacing = 1.9046;
/// The same for the area that a packed grain takes, a little short so that counts are not.
constexpr double grain_spacing = 2.2;

/// The box that the centres stay in, and the distance between neighbours.
struct Lattice {
  Lattice(const FillDef& fill, const Scene& scene) {
    const ProjectileDef& kind = scene.projectiles[fill.projectile];
    const b2AABB area{b2Max(fill.area.lowerBound, scene.bounds.lowerBound),
                      b2Min(fill.area.upperBound, scene.bounds.upperBound)};
    // An area often ends at a box, whose surface Box2D puts a little outside its outline.
    centres = inflated(area, -(resting_distance_m(kind) + b2_polygonRadius));
    width_m = centres.upperBound.x - centres.lowerBound.x;
    height_m = centres.upperBound.y - centres.lowerBound.y;
    spacing_m = (kind.liquid ? liquid_spacing : grain_spacing) * kind.radius_m;
  }
  [[nodiscard]] bool is_empty() const { return width_m < 0 || height_m < 0; }
  [[nodiscard]] b2Vec2 at(double x_m, double y_m) const {
    return {static_cast<float>(centres.lowerBound.x + x_m),
            static_cast<float>(centres.lowerBound.y + y_m)};
  }

  b2AABB centres{};
  double width_m = 0;
  double height_m = 0;
  double spacing_m = 0;
};

/// A wide lattice is stretched a little to reach both sides, and keeps its area for each particle.
std::vector<b2Vec2> liquid_places(const Lattice& lattice) {
  constexpr double least_to_stretch = 16;
  const double fit = 2 * lattice.width_m / lattice.spacing_m;
  const bool stretches = fit >= least_to_stretch;
  const auto half_steps = static_cast<std::size_t>(stretches ? std::round(fit) : fit);
  const double stretch = stretches ? fit / static_cast<double>(half_steps) : 1;
  const double half_step_m = stretch * lattice.spacing_m / 2;
  const double pitch_m = row_pitch * lattice.spacing_m / stretch;
  const auto last_row = static_cast<std::size_t>(lattice.height_m / pitch_m);
  std::vector<b2Vec2> places;
  for (std::size_t row = 0; row <= last_row; ++row) {
    for (std::size_t step = row % 2; step <= half_steps; step += 2) {
      places.push_back(
          lattice.at(static_cast<double>(step) * half_step_m, static_cast<double>(row) * pitch_m));
    }
  }
  return places;
}

}  // namespace

float resting_distance_m(const ProjectileDef& kind) {
  return kind.radius_m * (kind.liquid ? liquid_wall_radii : 1 + ContactSpring::skin);
}

double count_places(const FillDef& fill, const Scene& scene) {
  const Lattice lattice(fill, scene);
  if (lattice.is_empty()) return 0;
  return std::floor(lattice.width_m / lattice.spacing_m + 1) *
         std::floor(lattice.height_m / (row_pitch * lattice.spacing_m) + 1);
}

std::vector<b2Vec2> list_places(const FillDef& fill, const Scene& scene, std::uint32_t first_id,
                                Random random, const std::function<bool(b2Vec2)>& is_free) {
  const Lattice lattice(fill, scene);
  if (lattice.is_empty()) return {};
  const ProjectileDef& kind = scene.projectiles[fill.projectile];
  if (!kind.liquid)
    return GrainPacking(lattice.centres, kind.radius_m).pack(first_id, random, is_free);
  std::vector<b2Vec2> places = liquid_places(lattice);
  std::erase_if(places, std::not_fn(is_free));
  return places;
}

}  // namespace salvo
