#include "flight/coasting/shot_rows.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "flight/geometry/lanes.hpp"

namespace salvo {

void ShotRows::reserve(std::size_t rows) {
  // Later blocks get room for kicks at their first, since it adds a fifth to a crowd's memory.
  constexpr std::size_t blocks_ready_for_kicks = 32;
  // Left unwritten, so that the system need not supply a page before a shot is put on it.
  while (blocks_.size() * block_rows < rows) {
    blocks_.push_back(std::make_unique_for_overwrite<Block>());
    if (blocks_.size() <= blocks_ready_for_kicks)
      blocks_.back()->kicked = std::make_unique_for_overwrite<Vectors>();
    if (keeps_origins_) blocks_.back()->origin = std::make_unique_for_overwrite<Vectors>();
  }
}

void ShotRows::push(const Shot& shot, const ShotClock& now) {
  reserve(size_ + 1);
  write(size_++, shot, now);
}

void ShotRows::erase(std::size_t row) {
  --size_;
  Block& to = *blocks_[row / block_rows];
  const Block& from = *blocks_[size_ / block_rows];
  const std::size_t hole = row % block_rows;
  const std::size_t last = size_ % block_rows;
  to.x[hole] = from.x[last];
  to.y[hole] = from.y[last];
  to.vx[hole] = from.vx[last];
  to.vy[hole] = from.vy[last];
  to.deadline[hole] = from.deadline[last];
  to.details[hole] = from.details[last];
  if (keeps_origins_ && from.details[last].last_touch_tick != from.details[last].birth_tick)
    (*to.origin)[hole] = (*from.origin)[last];
  if (from.is_kicked) keep_kicks(row / block_rows);
  if (to.is_kicked)
    (*to.kicked)[hole] = from.is_kicked ? (*from.kicked)[last] : b2Vec2(to.vx[hole], to.vy[hole]);
}

void ShotRows::write(std::size_t row, const Shot& shot, const ShotClock& now) {
  Block& block = *blocks_[row / block_rows];
  const std::size_t i = row % block_rows;
  block.x[i] = shot.position.x;
  block.y[i] = shot.position.y;
  block.vx[i] = shot.velocity.x;
  block.vy[i] = shot.velocity.y;
  block.deadline[i] = shot.deadline;
  block.details[i] = {shot.id, now.tick - shot.age_ticks, now.tick - shot.free_ticks,
                      shot.spin_rad_s, shot.entry};
  if (block.is_kicked) (*block.kicked)[i] = shot.velocity;
  if (keeps_origins_ && shot.age_ticks > 0) (*block.origin)[i] = shot.previous_position;
}

void ShotRows::kick(std::size_t row, b2Vec2 velocity, const ShotClock& now) {
  keep_kicks(row / block_rows);
  Block& block = *blocks_[row / block_rows];
  if (keeps_origins_) (*block.origin)[row % block_rows] = read(row, 0, now).previous_position;
  (*block.kicked)[row % block_rows] = velocity;
  block.details[row % block_rows].last_touch_tick = now.tick;
}

void ShotRows::keep_origins(const ShotClock& now) {
  if (keeps_origins_) return;
  for (const auto& block : blocks_) block->origin = std::make_unique_for_overwrite<Vectors>();
  for (std::size_t row = 0; row < size_; ++row)
    origins_of(row / block_rows)[row % block_rows] = read(row, 0, now).previous_position;
  keeps_origins_ = true;
}

void ShotRows::keep_kicks(std::size_t block) {
  Block& rows = *blocks_[block];
  if (std::exchange(rows.is_kicked, true)) return;
  if (!rows.kicked) rows.kicked = std::make_unique_for_overwrite<Vectors>();
  for (std::size_t i = 0; i < rows_in(block); ++i) (*rows.kicked)[i] = {rows.vx[i], rows.vy[i]};
}

CoastRows ShotRows::rows_of(std::size_t block) {
  Block& rows = *blocks_[block];
  if (std::exchange(rows.is_kicked, false)) {
    for (std::size_t i = 0; i < rows_in(block); ++i) {
      rows.vx[i] = (*rows.kicked)[i].x;
      rows.vy[i] = (*rows.kicked)[i].y;
    }
  }
  return {rows.x.data(),  rows.y.data(),        rows.vx.data(),
          rows.vy.data(), rows.deadline.data(), rows_in(block)};
}

ShotArrays ShotRows::view_of(std::size_t block) const {
  const Block& rows = *blocks_[block];
  const std::size_t count = rows_in(block);
  return {{rows.x.data(), count},
          {rows.y.data(), count},
          {rows.vx.data(), count},
          {rows.vy.data(), count}};
}

std::size_t ShotRows::rows_in(std::size_t block) const {
  return std::min(size_ - block * block_rows, block_rows);
}

std::size_t ShotRows::find_within(const b2AABB& box, std::size_t block,
                                  std::span<std::uint16_t> found) const {
  const ShotArrays rows = view_of(block);
  using Floats = FourLanes::Floats;
  const auto inside = [&](std::size_t first) {
    const auto x = lanes::load<Floats>(&rows.x[first]);
    const auto y = lanes::load<Floats>(&rows.y[first]);
    return lanes::bits_of((x >= box.lowerBound.x) & (x <= box.upperBound.x) &
                          (y >= box.lowerBound.y) & (y <= box.upperBound.y));
  };
  constexpr std::size_t rows_per_test = 4 * FourLanes::count;
  std::size_t count = 0;
  std::size_t row = 0;
  for (; row + rows_per_test <= rows.x.size(); row += rows_per_test) {
    unsigned bits =
        inside(row) | inside(row + 4) << 4U | inside(row + 8) << 8U | inside(row + 12) << 12U;
    for (; bits != 0; bits &= bits - 1)
      found[count++] = static_cast<std::uint16_t>(row + std::countr_zero(bits));
  }
  for (; row < rows.x.size(); ++row) {
    if (contains(box, {rows.x[row], rows.y[row]})) found[count++] = static_cast<std::uint16_t>(row);
  }
  return count;
}

}  // namespace salvo
