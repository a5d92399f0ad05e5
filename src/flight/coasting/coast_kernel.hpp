#pragma once

#include <cstdint>
#include <salvo/flight/projectiles.hpp>
#include <span>

#include "flight/box2d/free_flight.hpp"
#include "flight/obstacles/clearance_grid.hpp"
#include "flight/shots/shot_clock.hpp"

namespace salvo {

/// What stays the same for every shot of one kind during one step.
struct CoastStep {
  FreeFlight flight;
  float radius_m;
  b2AABB bounds;
  std::uint32_t end_time;  ///< ShotClock::time once the step is over.
  const ClearanceGrid& grid;
};

/// Separate arrays of `count` items each.
struct CoastRows {
  /// Not a power of two, or arrays laid end to end would compete for the same lines of the cache.
  static constexpr std::size_t max_count = ShotArrays::max_count;

  float* x;
  float* y;
  float* vx;
  float* vy;
  const std::uint32_t* deadline;
  std::size_t count;
  /// Each row's own force, in place of the step's. Null if all are under that one.
  const float* force_x = nullptr;
  const float* force_y = nullptr;
};

/// The hot loop. Advances each shot for which this step is uneventful. The others are left as they
/// were: those near a shape, leaving the bounds, expiring, or at Box2D's speed limit. Their rows
/// are written to `eventful` in rising order, and their number is returned.
///
/// Preconditions: `eventful` has room for every row; the processor has `instructions`.
std::size_t coast_rows(const CoastRows& rows, const CoastStep& step, Instructions instructions,
                       std::span<std::uint16_t> eventful);

}  // namespace salvo
