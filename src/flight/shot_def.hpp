#pragma once

#include <cstdint>
#include <optional>

#include "obstacles.hpp"
#include "shot.hpp"

namespace salvo {

/// Everything about one shot that whoever fires it chooses.
struct ShotDef {
  KindId kind = 0;
  b2Vec2 position{0, 0};
  b2Vec2 velocity{0, 0};
  float spin_rad_s = 0;  ///< Cut to Box2D's limit, which is a quarter turn a step.
  /// In place of the kind's, as is the next.
  std::optional<std::uintptr_t> user_data = {};
  std::optional<float> lifetime_s = {};  ///< Infinity if it never expires.
  /// A body that it never touches, so that it can start inside whatever fired it.
  ObstacleId owner = {};
  /// What it turns toward, if its kind homes. Once that body has gone or been pierced, it flies on.
  ObstacleId target = {};
};

}  // namespace salvo
