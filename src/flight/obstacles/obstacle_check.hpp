#pragma once

#include <box2d/b2_world.h>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "flight/obstacles/obstacle_set.hpp"

namespace salvo {

/// Compares the obstacles with the bodies of their world. It never reads a destroyed body.
class ObstacleCheck {
 public:
  /// Says which bodies are never obstacles: the shots' own. It is asked only about live ones.
  using LeftOut = std::function<bool(const b2Body&)>;

  ObstacleCheck(b2World& world, ObstacleSet& obstacles, LeftOut is_left_out);

  /// Adds every enabled body that is not yet an obstacle, oldest first, and gives their number.
  std::size_t add_all();

  /// What is wrong now, after the first 256 faults that guard() has put right since the last call.
  /// A disabled body, or one with no fixture, need not have been added. It reads every fixture in
  /// the world, so it is for tests and debug builds.
  [[nodiscard]] std::vector<ObstacleFault> faults();

  /// Drops the obstacles that were destroyed without being removed. Call it before
  /// ObstacleSet::before_step(), with the number of bodies in the world that are left out.
  ///
  /// It counts bodies and looks at the newest few, and walks the world's list only when one that
  /// was no obstacle seems to have gone. So it can be misled: by removing a body that lives on, in
  /// the same step as the mistake, or by a new body just like the old one at the same address.
  void guard(std::size_t left_out_count);

 private:
  /// Gives how many of the bodies made since the last step are neither obstacles nor left out.
  std::size_t look_at_newest();
  void drop_destroyed();
  void keep(const ObstacleFault& fault);
  [[nodiscard]] bool has_same_fixtures(const ObstacleRecord& record) const;

  b2World& world_;
  ObstacleSet& obstacles_;
  LeftOut is_left_out_;
  std::vector<ObstacleFault> put_right_;
  std::vector<bool> is_alive_;      ///< By record, during a walk.
  std::int64_t others_ = 0;         ///< Bodies that were neither obstacles nor left out.
  const b2Body* newest_ = nullptr;  ///< At the last guard(), and perhaps destroyed since.
};

}  // namespace salvo
