// The portable form of the hot loop. Rows are taken a batch at a time in three passes, so that the
// two that do the arithmetic have no branch and no table look-up, and the compiler turns them into
// vector instructions.
#include "flight/coast_kernel.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>

namespace salvo {
namespace {

constexpr std::size_t batch_rows = 256;
/// More clearance than any cell has, so asking for it makes a row eventful.
constexpr int unattainable = 256;

/// Working space for one batch, small enough to stay in the first-level cache.
struct Batch {
  std::array<int, batch_rows> cell;
  std::array<int, batch_rows> clearance_needed;
  std::array<int, batch_rows> is_eventful;
};

void look_ahead(const CoastRows rows, const CoastStep step, Batch& __restrict batch) {
  const b2Vec2 velocity_change = step.flight.velocity_change();
  const float step_s = step.flight.step_s();
  for (std::size_t i = 0; i < rows.count; ++i) {
    const float dx = step_s * (rows.vx[i] + velocity_change.x);
    const float dy = step_s * (rows.vy[i] + velocity_change.y);
    const float x = rows.x[i] + dx;
    const float y = rows.y[i] + dy;
    const float length_squared = dx * dx + dy * dy;
    // The whole sweep lies within half its length, plus the radius, of its midpoint.
    const float reach_m = 0.5F * std::sqrt(length_squared) + step.radius_m;
    // Bitwise, because || would branch.
    const int special = static_cast<int>(length_squared > b2_maxTranslationSquared) |
                        static_cast<int>(has_passed(rows.deadline[i], step.end_time)) |
                        static_cast<int>(x < step.bounds.lowerBound.x) |
                        static_cast<int>(x > step.bounds.upperBound.x) |
                        static_cast<int>(y < step.bounds.lowerBound.y) |
                        static_cast<int>(y > step.bounds.upperBound.y);
    batch.cell[i] = ClearanceGrid::index_at(x - 0.5F * dx, y - 0.5F * dy);
    batch.clearance_needed[i] =
        static_cast<int>(reach_m * (1 / ClearanceGrid::unit_m)) + 1 + special * unattainable;
  }
}

/// Gives the number of eventful rows.
std::size_t check_clearance(std::size_t first_row, std::size_t count, const ClearanceGrid& grid,
                            Batch& __restrict batch, std::uint16_t* __restrict eventful_rows) {
  std::size_t found = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const int eventful =
        static_cast<int>(grid.clearance(batch.cell[i]) < batch.clearance_needed[i]);
    batch.is_eventful[i] = eventful;
    eventful_rows[found] = static_cast<std::uint16_t>(first_row + i);
    found += eventful;
  }
  return found;
}

void advance_axis(float* __restrict position, float* __restrict velocity, std::size_t count,
                  float velocity_change, float step_s, const Batch& __restrict batch) {
  for (std::size_t i = 0; i < count; ++i) {
    const float new_velocity = velocity[i] + velocity_change;
    const float new_position = position[i] + step_s * new_velocity;
    const bool stays = batch.is_eventful[i] != 0;
    velocity[i] = stays ? velocity[i] : new_velocity;
    position[i] = stays ? position[i] : new_position;
  }
}

}  // namespace

Instructions best_instructions() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return Instructions::avx2;
#endif
  return Instructions::portable;
}

std::size_t coast_rows(const CoastRows& rows, const CoastStep& step,
                       [[maybe_unused]] Instructions instructions,
                       std::span<std::uint16_t> eventful) {
  assert(eventful.size() >= rows.count);
  std::size_t first = 0;
  std::size_t found = 0;
#ifdef __x86_64__
  if (instructions == Instructions::avx2) {
    found = coast_rows_avx2(rows, step, eventful.data());
    first = rows.count / 8 * 8;
  }
#endif
  Batch batch;
  for (; first < rows.count; first += batch_rows) {
    const CoastRows part{rows.x + first,        rows.y + first,
                         rows.vx + first,       rows.vy + first,
                         rows.deadline + first, std::min(batch_rows, rows.count - first)};
    look_ahead(part, step, batch);
    found += check_clearance(first, part.count, step.grid, batch, &eventful[found]);
    advance_axis(part.x, part.vx, part.count, step.flight.velocity_change().x, step.flight.step_s(),
                 batch);
    advance_axis(part.y, part.vy, part.count, step.flight.velocity_change().y, step.flight.step_s(),
                 batch);
  }
  return found;
}

}  // namespace salvo
