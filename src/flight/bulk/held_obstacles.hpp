#pragma once

#include <optional>
#include <span>
#include <vector>

#include "../held_shots.hpp"
#include "../obstacles.hpp"

namespace salvo {

/// The held shots that grains can touch, kept as obstacles of their own.
class HeldObstacles {
 public:
  /// Null if there are none. Call it before each step in which there are grains.
  const Obstacles* refresh(const ShotContext& context, const HeldShots& held);
  /// Call it after those steps.
  [[nodiscard]] std::optional<b2AABB> after_step() {
    return listed_.empty() ? std::nullopt : obstacles_->after_step();
  }
  [[nodiscard]] std::optional<std::span<const b2AABB>> take_changed_region() {
    return obstacles_ ? obstacles_->take_changed_region() : std::nullopt;
  }

 private:
  struct Listed {
    Handle loan;
    ObstacleId id;
  };

  std::optional<Obstacles> obstacles_;  ///< Made when first needed, since its grid is large.
  std::vector<Listed> listed_;
  std::vector<bool> is_listed_;  ///< By pool slot.
};

}  // namespace salvo
