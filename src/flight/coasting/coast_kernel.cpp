#include "flight/coasting/coast_kernel.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>

#include "flight/geometry/lanes.hpp"

namespace salvo {
namespace {

/// Advances the uneventful ones among the `Lanes::count` rows from `first`, and gives a bit for
/// each of the others.
template <class Lanes, bool OwnForces>
[[gnu::always_inline]] inline unsigned coast_lanes(const CoastRows& rows, std::size_t first,
                                                   const CoastStep& step,
                                                   const ClearanceGrid::Reader& grid) {
  using Floats = typename Lanes::Floats;
  using Ints = typename Lanes::Ints;
  const auto old_x = lanes::load<Floats>(rows.x + first);
  const auto old_y = lanes::load<Floats>(rows.y + first);
  const auto old_vx = lanes::load<Floats>(rows.vx + first);
  const auto old_vy = lanes::load<Floats>(rows.vy + first);
  const auto deadline = lanes::load<typename Lanes::Unsigneds>(rows.deadline + first);

  Floats vx = old_vx;
  Floats vy = old_vy;
  if constexpr (OwnForces) {
    step.flight.accelerate(vx, vy, lanes::load<Floats>(rows.force_x + first),
                           lanes::load<Floats>(rows.force_y + first));
  } else {
    step.flight.accelerate(vx, vy);
  }
  const Floats dx = step.flight.travel(vx);
  const Floats dy = step.flight.travel(vy);
  const Floats x = old_x + dx;
  const Floats y = old_y + dy;

  // The whole sweep lies within half its length, plus the radius, of its midpoint.
  const Floats length_squared = dx * dx + dy * dy;
  const Floats reach_m = 0.5F * lanes::square_root(length_squared) + step.radius_m;
  const auto clearance = grid.template clearances_at<Ints>(x - 0.5F * dx, y - 0.5F * dy);

  // The speed is tested so that one that is not a number fails.
  const Ints eventful =
      (clearance <= __builtin_convertvector(reach_m * (1 / ClearanceGrid::unit_m), Ints)) |
      ~(length_squared <= b2_maxTranslationSquared) | (Ints(deadline - step.end_time) <= 0) |
      (x < step.bounds.lowerBound.x) | (x > step.bounds.upperBound.x) |
      (y < step.bounds.lowerBound.y) | (y > step.bounds.upperBound.y);
  lanes::store(rows.x + first, eventful ? old_x : x);
  lanes::store(rows.y + first, eventful ? old_y : y);
  lanes::store(rows.vx + first, eventful ? old_vx : vx);
  lanes::store(rows.vy + first, eventful ? old_vy : vy);
  return lanes::bits_of(eventful);
}

constexpr std::size_t rows_per_group = 8;

/// Takes `rows` and `step` by value, so that the compiler can tell that no store changes them.
/// Precondition: the rows are whole groups.
template <class Lanes, bool OwnForces>
[[gnu::always_inline]] inline void coast_groups(const CoastRows rows, const CoastStep step,
                                                std::uint8_t* eventful_bits) {
  const ClearanceGrid::Reader grid = step.grid.reader();
  for (std::size_t group = 0; group < rows.count / rows_per_group; ++group) {
    unsigned bits = 0;
#pragma GCC unroll 2
    for (std::size_t row = 0; row < rows_per_group; row += Lanes::count)
      bits |= coast_lanes<Lanes, OwnForces>(rows, group * rows_per_group + row, step, grid) << row;
    // Only noted here. A branch on the end of so long a calculation would stall the next rows.
    eventful_bits[group] = static_cast<std::uint8_t>(bits);
  }
}

/// The rows past the last whole group, copied out to make one. Gives their bits.
std::uint8_t coast_remainder(const CoastRows& rows, const CoastStep& step) {
  const std::size_t count = rows.count % rows_per_group;
  const std::size_t first = rows.count - count;
  const std::array<float*, 4> fields{rows.x, rows.y, rows.vx, rows.vy};
  std::array<std::array<float, rows_per_group>, 4> copies{};
  std::array<std::uint32_t, rows_per_group> deadlines{};
  for (std::size_t i = 0; i < fields.size(); ++i)
    std::copy_n(fields[i] + first, count, copies[i].begin());
  std::copy_n(rows.deadline + first, count, deadlines.begin());
  std::array<float, rows_per_group> force_x{};
  std::array<float, rows_per_group> force_y{};
  const CoastRows group{copies[0].data(), copies[1].data(), copies[2].data(), copies[3].data(),
                        deadlines.data(), rows_per_group,   force_x.data(),   force_y.data()};
  std::uint8_t bits = 0;
  if (rows.force_x != nullptr) {
    std::copy_n(rows.force_x + first, count, force_x.begin());
    std::copy_n(rows.force_y + first, count, force_y.begin());
    coast_groups<FourLanes, true>(group, step, &bits);
  } else {
    coast_groups<FourLanes, false>(group, step, &bits);
  }
  for (std::size_t i = 0; i < fields.size(); ++i)
    std::copy_n(copies[i].begin(), count, fields[i] + first);
  return bits & ((1U << count) - 1);
}

}  // namespace

std::size_t coast_rows(const CoastRows& rows, const CoastStep& step, Instructions instructions,
                       std::span<std::uint16_t> eventful) {
  assert(eventful.size() >= rows.count && rows.count <= CoastRows::max_count);
  constexpr std::size_t rows_per_word = 64;
  std::array<std::uint8_t, (CoastRows::max_count / rows_per_word + 1) * 8> eventful_bits{};
  with_lanes(instructions, [&]<class Lanes>(Lanes) {
    if (rows.force_x != nullptr) return coast_groups<Lanes, true>(rows, step, eventful_bits.data());
    coast_groups<Lanes, false>(rows, step, eventful_bits.data());
  });
  if (rows.count % rows_per_group != 0)
    eventful_bits[rows.count / rows_per_group] = coast_remainder(rows, step);

  static_assert(std::endian::native == std::endian::little);
  std::size_t found = 0;
  for (std::size_t first = 0; first < rows.count; first += rows_per_word) {
    auto bits = lanes::load<std::uint64_t>(&eventful_bits[first / rows_per_group]);
    for (; bits != 0; bits &= bits - 1)
      eventful[found++] = static_cast<std::uint16_t>(first + std::countr_zero(bits));
  }
  return found;
}

}  // namespace salvo
