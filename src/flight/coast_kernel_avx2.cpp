// The hot loop for eight shots at a time. It follows coast_kernel.cpp operation for operation, so
// read that first. The arithmetic uses the compiler's vector types, which read as scalars do;
// intrinsics supply what has no operator.
#include "flight/coast_kernel.hpp"

#ifdef __x86_64__
#include <immintrin.h>

#include <array>
#include <bit>
#include <cstring>

namespace salvo {
namespace {

using Floats = __m256;
using Ints = std::int32_t __attribute__((vector_size(32)));  ///< A comparison gives -1 or 0.
using Times = std::uint32_t __attribute__((vector_size(32)));

// Only these functions are built for AVX2. A flag for the whole file would also reach the inline
// functions of its headers, and the linker might hand those to a processor without it.
#define SALVO_AVX2 __attribute__((target("avx2")))

SALVO_AVX2 Ints truncated(Floats values) {
  return __builtin_convertvector(values, Ints);
}

/// ClearanceGrid::index_at().
SALVO_AVX2 Ints cells_at(Floats x, Floats y) {
  using Grid = ClearanceGrid;
  const Ints column = truncated((x + Grid::max_coordinate_m) * Grid::cells_per_m);
  const Ints row = truncated((y + Grid::max_coordinate_m) * Grid::cells_per_m);
  return (row & (Grid::rows - 1)) * Grid::row_stride + (column & (Grid::columns - 1));
}

/// One load at a time, which measures no slower than AVX2's gather.
SALVO_AVX2 Ints clearances(const std::uint8_t* grid, Ints cells) {
  return Ints{grid[cells[0]], grid[cells[1]], grid[cells[2]], grid[cells[3]],
              grid[cells[4]], grid[cells[5]], grid[cells[6]], grid[cells[7]]};
}

}  // namespace

SALVO_AVX2 std::size_t coast_rows_avx2(const CoastRows& given_rows, const CoastStep& given_step,
                                       std::uint16_t* eventful) {
  // Copies, so that the compiler can tell that the stores below do not change them.
  const CoastRows rows = given_rows;
  const CoastStep step = given_step;
  const std::uint8_t* grid = step.grid.cells();
  const float step_s = step.flight.step_s();

  std::array<std::uint8_t, (CoastRows::max_count + 63) / 64 * 8> stayed{};  // A bit for each row.
  for (std::size_t i = 0; i + 8 <= rows.count; i += 8) {
    const Floats old_x = _mm256_loadu_ps(rows.x + i);
    const Floats old_y = _mm256_loadu_ps(rows.y + i);
    const Floats old_vx = _mm256_loadu_ps(rows.vx + i);
    const Floats old_vy = _mm256_loadu_ps(rows.vy + i);
    const auto deadline =
        Times(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(rows.deadline + i)));

    const Floats vx = old_vx + step.flight.velocity_change().x;
    const Floats vy = old_vy + step.flight.velocity_change().y;
    const Floats dx = step_s * vx;
    const Floats dy = step_s * vy;
    const Floats x = old_x + dx;
    const Floats y = old_y + dy;
    const Floats length_squared = dx * dx + dy * dy;
    const Floats reach_m = 0.5F * _mm256_sqrt_ps(length_squared) + step.radius_m;

    const Ints clearance = clearances(grid, cells_at(x - 0.5F * dx, y - 0.5F * dy));
    const auto stays =
        Floats((clearance <= truncated(reach_m * (1 / ClearanceGrid::unit_m))) |
               (length_squared > b2_maxTranslationSquared) | (Ints(deadline - step.end_time) <= 0) |
               (x < step.bounds.lowerBound.x) | (x > step.bounds.upperBound.x) |
               (y < step.bounds.lowerBound.y) | (y > step.bounds.upperBound.y));

    _mm256_storeu_ps(rows.x + i, _mm256_blendv_ps(x, old_x, stays));
    _mm256_storeu_ps(rows.y + i, _mm256_blendv_ps(y, old_y, stays));
    _mm256_storeu_ps(rows.vx + i, _mm256_blendv_ps(vx, old_vx, stays));
    _mm256_storeu_ps(rows.vy + i, _mm256_blendv_ps(vy, old_vy, stays));
    // Only noted here. A branch on the end of so long a calculation would stall the next rows.
    stayed[i / 8] = static_cast<std::uint8_t>(_mm256_movemask_ps(stays));
  }

  std::size_t found = 0;
  for (std::size_t first = 0; first < rows.count; first += 64) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &stayed[first / 8], sizeof bits);
    for (; bits != 0; bits &= bits - 1)
      eventful[found++] = static_cast<std::uint16_t>(first + std::countr_zero(bits));
  }
  return found;
}

}  // namespace salvo
#endif
