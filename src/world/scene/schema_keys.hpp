// The limits and keys that several of a scene's tables have in common.
#pragma once

#include <string_view>
#include <vector>

#include "world/scene/key.hpp"
#include "world/scene/scene.hpp"

namespace salvo {

namespace limits {
inline constexpr Limits coordinate{-max_coordinate_m, max_coordinate_m, "m"};
inline constexpr Limits length{0.01, 2 * max_coordinate_m, "m"};
inline constexpr Limits angle{-3600, 3600, "degrees"};
inline constexpr Limits turning{-3600, 3600, "degrees a second"};
inline constexpr Limits speed{0, max_launch_speed, "m/s"};
inline constexpr Limits gravity{-max_gravity, max_gravity, "m/s²"};
inline constexpr Limits wind{-max_wind, max_wind, "N/m"};
inline constexpr Limits share{0, 1};
inline constexpr Limits drag{0, 1000, "a second"};
inline constexpr Limits shots{1, 1000, "shots"};
inline constexpr Limits body_number{0, max_scene_bodies};
}  // namespace limits

template <class Named>
std::vector<std::string_view> names_of(const std::vector<Named>& list) {
  std::vector<std::string_view> all;
  all.reserve(list.size());
  for (const Named& one : list) all.emplace_back(one.name);
  return all;
}

inline Key position_key(std::string_view name = "position") {
  return Key{name, "Position", limits::coordinate}.such_as("[0.0, 5.0]");
}

inline Key area_key() {
  return Key{"area", "Area", limits::coordinate, Notation::any_order}.such_as(
      "[[-1.0, 0.0], [1.0, 3.0]]");
}

inline Key colour_key() {
  return Key{"colour", "Colour", {}, Notation::rgb}.ticked_as("Its own colour");
}

inline void forbid_empty(Keys& keys, const Key& key, const b2AABB& box) {
  keys.forbid(box.lowerBound.x >= box.upperBound.x || box.lowerBound.y >= box.upperBound.y, key,
              "the region is empty. Give the low corner first, then a higher x and y.",
              "the region is empty. Give it some width and height.");
}

}  // namespace salvo
