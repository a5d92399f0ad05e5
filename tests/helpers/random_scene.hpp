#pragma once

#include <fmt/core.h>

#include <array>
#include <string>

#include "helpers/scenes.hpp"
#include "support/random.hpp"

namespace salvo::test {

/// Each is a part of a scene, about {0} m along the ground and within 3 m of there.
inline constexpr auto scene_features = std::to_array<const char*>({
    // Things that break, explode and crumble.
    R"([[body]]
kind = "dynamic"
box = [0.9, 0.9]
position = [{0}, 0.45]
material = "stone"
strength = 0.1
grid = {{ count = [2, 3], step = [1, 0.9] }}
[[body]]
kind = "dynamic"
box = [0.8, 1]
position = [{1}, 0.5]
material = "barrel"
[[body]]
kind = "dynamic"
box = [0.6, 0.6]
position = [{1}, 9]
material = "glass"
)",
    // Sand, with a ball that falls into it.
    R"([[fill]]
projectile = "sand"
area = [[{1}, 0], [{2}, 1.2]]
[[body]]
kind = "dynamic"
circle = 0.5
position = [{0}, 3]
material = "steel"
)",
    // Water in a concave tank, with a float.
    R"([[body]]
kind = "static"
position = [{0}, 0]
outline = [[-3, 0], [3, 0], [3, 2.5], [2.6, 2.5], [2.6, 0.3], [-2.6, 0.3], [-2.6, 2.5], [-3, 2.5]]
[[fill]]
projectile = "water"
area = [[{1}, 0.3], [{2}, 1.8]]
[[body]]
kind = "dynamic"
box = [1.5, 0.5]
position = [{0}, 3]
material = "wood"
)",
    // A motor on keys, with a weld that can snap and a weight on a rope that can be cut.
    R"([[body]]
kind = "dynamic"
box = [3, 0.3]
position = [{0}, 5]
material = "wood"
[[joint]]
kind = "motor"
at = [{0}, 5]
speed = 120
keys = "a-d"
[[body]]
kind = "dynamic"
box = [3, 0.3]
position = [{0}, 9]
[[joint]]
kind = "weld"
at = [{0}, 9]
breaks_at = 300
[[body]]
kind = "dynamic"
circle = 0.4
position = [{2}, 12]
[[joint]]
kind = "rope"
from = [{2}, 12]
to = [{0}, 13]
cuttable = true
)",
    // A piston on a timer, a spring, a slider and a hinge that a plate lets go.
    R"([[switch]]
name = "clock"
kind = "timer"
position = [{0}, 15]
cycle = [0.3, 0.3]
[[switch]]
name = "plate"
kind = "plate"
area = [[{1}, 0], [{2}, 0.5]]
[[body]]
kind = "dynamic"
box = [1, 1]
position = [{0}, 2]
[[joint]]
kind = "piston"
at = [{0}, 2]
angle = 90
limits = [0, 2]
speed = 3
switch = "clock"
[[body]]
kind = "dynamic"
box = [1, 1]
position = [{1}, 7]
[[joint]]
kind = "slider"
at = [{1}, 7]
angle = 90
[[joint]]
kind = "spring"
from = [{1}, 7]
to = [{1}, 10]
[[body]]
kind = "dynamic"
box = [2, 0.3]
position = [{2}, 11]
[[joint]]
kind = "hinge"
at = [{2}, 11]
switch = "plate"
)",
    // A fountain of shots that meet each other, and one that was placed, in two fields.
    R"([projectile.drop]
radius = 0.1
restitution = 0.5
lifetime = 1
on_hit = "bounce"
hits_projectiles = true
[[emitter]]
projectile = "drop"
area = [[{1}, 6], [{2}, 7]]
per_second = 60
angle = [200, 340]
speed = [2, 20]
[[shot]]
projectile = "drop"
position = [{0}, 3]
[[well]]
position = [{0}, 10]
radius = 2
pull = 8
[[wind_zone]]
area = [[{1}, 0], [{2}, 20]]
wind = [3, 1]
)",
    // An arch of earth with a charge in it, and a clod.
    R"([[body]]
kind = "static"
material = "earth"
position = [{0}, 0]
outline = [[-2.5, 0], [-1.5, 0], [-1.5, 3], [3, 3], [3, 5], [-2.5, 5]]
[[body]]
kind = "dynamic"
material = "earth"
circle = 0.8
position = [{2}, 7]
[[body]]
kind = "dynamic"
box = [0.8, 1]
position = [{1}, 1.5]
material = "barrel"
strength = 0.01
)",
    // Lava that falls on wood, oil and water.
    R"([[ground]]
kind = "wall"
stroke = [[{1}, 2], [{0}, 0.3], [{2}, 2]]
width = 0.6
[[fill]]
projectile = "water"
stroke = [[{0}, 1]]
width = 1.2
[[fill]]
projectile = "oil"
stroke = [[{0}, 2]]
width = 1
[[fill]]
projectile = "lava"
stroke = [[{0}, 4]]
width = 1.2
[[body]]
kind = "dynamic"
box = [1.5, 0.3]
position = [{0}, 3]
material = "wood"
)",
});

/// Ground, a cannon with every shipped weapon, and some of the features, in any order. One in four
/// is a level.
inline Scene any_scene(Random& random) {
  std::string text = R"(view = [[-30, 0], [24, 16]]
[rubble]
projectile = "rubble"
[cannon]
position = [-28, 4]
weapons = ["cannonball", "machine-gun", "shotgun", "grenade", "cluster", "bolt", "swarm", "seeker",
           "incendiary", "digger", "dirt-bomb"]
[[body]]
kind = "static"
box = [80, 2]
position = [0, -1]
)";
  if (random.bits() % 4 == 0) {
    text += "[level]\nstars = [1000, 2000]\ntime = 30\n";
    text += "[[body]]\nkind = 'dynamic'\nbox = [1, 1]\nposition = [22, 0.5]\nmaterial = 'target'\n";
  }
  const std::size_t first = random.bits() % scene_features.size();
  for (std::size_t place = 0; place < 6; ++place) {
    const float x = 7 * static_cast<float>(place) - 19 + random.between(-0.4F, 0.4F);
    const char* feature = scene_features.at((first + place) % scene_features.size());
    if (random.bits() % 4 != 0) text += fmt::format(fmt::runtime(feature), x, x - 2, x + 2);
  }
  return scene_of(text);
}

}  // namespace salvo::test
