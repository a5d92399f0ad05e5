#pragma once

#include <string_view>

#include "world/scene/scene.hpp"

namespace salvo {

/// The values that a number may take, both ends included.
struct Limits {
  double low;
  double high;
  std::string_view unit = {};
};

/// The ranges of the quantities that several of a scene's tables share.
namespace limits {

inline constexpr Limits coordinate{-max_coordinate_m, max_coordinate_m, "m"};
inline constexpr Limits length{0.01, 2 * max_coordinate_m, "m"};
inline constexpr Limits angle{-3600, 3600, "degrees"};
inline constexpr Limits speed{0, max_launch_speed, "m/s"};
inline constexpr Limits density{0.001, 100'000, "kg/m²"};
inline constexpr Limits friction{0, 100};

}  // namespace limits
}  // namespace salvo
