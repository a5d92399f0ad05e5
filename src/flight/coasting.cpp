#include "flight/coasting.hpp"

#include <algorithm>

namespace salvo {

void CoastingShots::reserve(std::size_t rows) {
  // Left unwritten, so that the system need not supply a page before a shot is put on it.
  while (blocks_.size() * block_rows < rows)
    blocks_.push_back(std::make_unique_for_overwrite<Block>());
}

void CoastingShots::push(const Shot& shot, const ShotClock& now) {
  reserve(size_ + 1);
  write(size_++, shot, now);
}

void CoastingShots::erase(std::size_t row) {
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
}

void CoastingShots::write(std::size_t row, const Shot& shot, const ShotClock& now) {
  Block& block = *blocks_[row / block_rows];
  const std::size_t i = row % block_rows;
  block.x[i] = shot.position.x;
  block.y[i] = shot.position.y;
  block.vx[i] = shot.velocity.x;
  block.vy[i] = shot.velocity.y;
  block.deadline[i] = shot.deadline;
  block.details[i] = {shot.id, now.tick - shot.age_ticks, now.tick - shot.free_ticks,
                      shot.spin_rad_s};
}

CoastRows CoastingShots::rows_of(std::size_t block) {
  Block& rows = *blocks_[block];
  return {rows.x.data(),  rows.y.data(),        rows.vx.data(),
          rows.vy.data(), rows.deadline.data(), rows_in(block)};
}

CoastingView CoastingShots::view_of(std::size_t block) const {
  const Block& rows = *blocks_[block];
  const std::size_t count = rows_in(block);
  return {{rows.x.data(), count},
          {rows.y.data(), count},
          {rows.vx.data(), count},
          {rows.vy.data(), count}};
}

std::size_t CoastingShots::rows_in(std::size_t block) const {
  return std::min(size_ - block * block_rows, block_rows);
}

std::size_t CoastingShots::find_within(const b2AABB& box, std::size_t block,
                                       std::span<std::uint16_t> found) const {
  const CoastingView rows = view_of(block);
  std::size_t count = 0;
  for (std::size_t i = 0; i < rows.x.size(); ++i) {
    // No branch: rows are in no order, so it could not be predicted.
    found[count] = static_cast<std::uint16_t>(i);
    count += static_cast<int>(rows.x[i] >= box.lowerBound.x) &
             static_cast<int>(rows.x[i] <= box.upperBound.x) &
             static_cast<int>(rows.y[i] >= box.lowerBound.y) &
             static_cast<int>(rows.y[i] <= box.upperBound.y);
  }
  return count;
}

}  // namespace salvo
