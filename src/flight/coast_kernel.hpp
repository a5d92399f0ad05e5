#pragma once

#include <cstdint>
#include <vector>

#include "flight/clearance_grid.hpp"
#include "flight/free_flight.hpp"

namespace salvo {

/// What stays the same for every shot of one kind during one step.
struct CoastStep {
  FreeFlight flight;
  float radius_m;
  b2AABB bounds;
  std::uint32_t expiring_birth_tick;
  const ClearanceGrid& grid;
};

/// Separate arrays of `count` items each.
struct CoastRows {
  float* x;
  float* y;
  float* vx;
  float* vy;
  const std::uint32_t* birth_tick;
  std::size_t count;
};

/// The hot loop. Advances each shot for which this step is uneventful. The others are left as they
/// were and their rows appended, in rising order, to `eventful`: those near a shape, leaving the
/// bounds, expiring, or at Box2D's speed limit.
void coast_rows(const CoastRows& rows, const CoastStep& step, std::vector<std::uint32_t>& eventful);

}  // namespace salvo
