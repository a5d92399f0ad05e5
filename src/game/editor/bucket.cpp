#include "game/editor/bucket.hpp"

#include <array>
#include <functional>
#include <queue>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "flight/geometry/boxes.hpp"
#include "game/editor/freehand.hpp"
#include "world/earth/landscape.hpp"

namespace salvo {
namespace {

/// A larger pool is past what a scene's fills may hold.
constexpr std::size_t most_flooded = 200'000;
/// Anticlockwise.
constexpr std::array<earth::Index, 4> compass{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// With every body in its walls, and thickened so that no thin one falls between the samples.
earth::Landscape obstacles_in(const Scene& scene) {
  earth::Mesher mesher;
  earth::Landscape landscape(scene, mesher);
  for (const BodyDef& body : scene.bodies) {
    if (scene.is_fixed_earth(body)) continue;
    const earth::PlacedShape shape = earth::PlacedShape::of(body, 0, earth::cell_m / 2);
    if (const b2AABB box = overlap_of(shape.box(), scene.bounds); box.IsValid())
      landscape.walls.add({box, shape}, earth::Crust::bare);
  }
  return landscape;
}

/// A priority flood (Barnes, Lehman and Mulla, 2014): the lowest dry sample beside the liquid is
/// always the next to be wetted.
class FloodFill {
 public:
  FloodFill(const Scene& scene, const earth::Landscape& obstacles, earth::Index start)
      : bounds_(scene.bounds), obstacles_(obstacles) {
    offer(start);
  }

  /// Nothing once there is none left, or the liquid has run out of the world.
  std::optional<earth::Index> next() {
    if (shore_.empty() || seen_.size() > most_flooded) return std::nullopt;
    const earth::Index sample{shore_.top().second, shore_.top().first};
    shore_.pop();
    if (!contains(bounds_, earth::place_of(sample))) return std::nullopt;
    for (const earth::Index side : compass) offer(sample + side);
    return sample;
  }
  /// Whether it has filled a closed space.
  [[nodiscard]] bool is_sealed() const { return shore_.empty(); }

 private:
  void offer(earth::Index sample) {
    const b2Vec2 place = earth::place_of(sample);
    if (!obstacles_.earth.is_solid_at(place) && !obstacles_.walls.is_solid_at(place) &&
        seen_.insert(sample).second)
      shore_.emplace(sample.y, sample.x);
  }

  using RowAndColumn = std::pair<std::int32_t, std::int32_t>;
  b2AABB bounds_;
  const earth::Landscape& obstacles_;
  std::set<earth::Index> seen_;
  std::priority_queue<RowAndColumn, std::vector<RowAndColumn>, std::greater<>> shore_;
};

/// The corners of the cells round the outside of some samples, keeping them on the left.
std::vector<b2Vec2> path_round(const std::set<earth::Index>& samples) {
  // By heading: the sample that is ahead and to the left of a corner. The next is to its right.
  constexpr std::array<earth::Index, 4> ahead_left{{{0, 0}, {-1, 0}, {-1, -1}, {0, -1}}};
  std::vector<b2Vec2> path;
  earth::Index corner = *samples.begin();
  std::size_t heading = 0;
  do {
    path.push_back(earth::place_of(corner) - 0.5F * b2Vec2(earth::cell_m, earth::cell_m));
    corner = corner + compass.at(heading);
    if (!samples.contains(corner + ahead_left.at(heading))) {
      heading = (heading + 1) % 4;
    } else if (samples.contains(corner + ahead_left.at((heading + 3) % 4))) {
      heading = (heading + 3) % 4;
    }
  } while (corner != *samples.begin());
  return path;
}

}  // namespace

std::optional<Region> hollow_at(b2Vec2 point, const Scene& scene) {
  const earth::Landscape obstacles = obstacles_in(scene);
  const earth::Index click = earth::sample_at(point);
  earth::Index bottom = click;
  FloodFill running_down(scene, obstacles, click);
  for (auto sample = running_down.next(); sample && sample->y <= bottom.y;
       sample = running_down.next())
    bottom = *sample;

  // Each row counts once the liquid has risen past it, since until then it may still spill.
  std::set<earth::Index> held;
  std::vector<earth::Index> unsure;
  std::int32_t level = bottom.y;
  FloodFill rising(scene, obstacles, bottom);
  while (level <= click.y) {
    const auto sample = rising.next();
    if (sample ? sample->y > level : rising.is_sealed()) {
      held.insert(unsure.begin(), unsure.end());
      unsure.clear();
      ++level;
    }
    if (!sample) break;
    unsure.push_back(*sample);
  }
  if (held.size() < 4) return std::nullopt;
  return Region::along(simplified(path_round(held), 0.55F * earth::cell_m, Region::max_points), 0);
}

}  // namespace salvo
