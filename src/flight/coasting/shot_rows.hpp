#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <salvo/flight/shot.hpp>
#include <span>
#include <vector>

#include "flight/coasting/coast_kernel.hpp"
#include "flight/geometry/boxes.hpp"

namespace salvo {

/// The bodiless shots of one kind: 40 bytes each, of which the hot loop reads 20.
///
/// Rows lie in blocks, with an array for each field. A block fits the second-level cache, so its
/// eventful rows can be dealt with before they leave it, and growing never copies a shot.
class ShotRows {
 public:
  static constexpr std::size_t block_rows = CoastRows::max_count;

  /// The fields that the hot loop does not read.
  struct Details {
    std::uint32_t id;
    std::uint32_t birth_tick;
    std::uint32_t last_touch_tick;
    float spin_rad_s;
    std::uint32_t entry;

    [[nodiscard]] ShotHandle handle(KindId kind) const { return {entry, id, kind}; }
  };

  [[nodiscard]] std::size_t size() const { return size_; }
  /// Blocks are kept once made, so up to this size push() will not allocate.
  void reserve(std::size_t rows);
  void push(const Shot& shot, const ShotClock& now);
  /// Moves the last row into `row`.
  void erase(std::size_t row);

  /// All but its user data.
  [[nodiscard]] Shot read(std::size_t row, KindId kind, const ShotClock& now) const {
    const Block& block = *blocks_[row / block_rows];
    const std::size_t i = row % block_rows;
    const Details& details = block.details[i];
    const b2Vec2 position(block.x[i], block.y[i]);
    const b2Vec2 velocity(block.vx[i], block.vy[i]);
    const std::uint32_t age_ticks = now.tick - details.birth_tick;
    const bool has_origin = keeps_origins_ && details.last_touch_tick == now.tick && age_ticks > 0;
    const b2Vec2 previous =
        has_origin ? (*block.origin)[i] : position - (age_ticks == 0 ? 0 : now.step_s) * velocity;
    return {details.id,
            kind,
            position,
            previous,
            block.is_kicked ? (*block.kicked)[i] : velocity,
            details.spin_rad_s,
            age_ticks,
            now.tick - details.last_touch_tick,
            block.deadline[i],
            details.entry};
  }
  [[nodiscard]] const Details& details(std::size_t row) const {
    return blocks_[row / block_rows]->details[row % block_rows];
  }
  /// Starts fetching what read() will need and the hot loop has not brought into the cache.
  void prefetch(std::size_t block, std::size_t row_in_block) const {
    __builtin_prefetch(&blocks_[block]->details[row_in_block]);
  }
  void write(std::size_t row, const Shot& shot, const ShotClock& now);
  /// Gives a shot a new velocity for the next step, and leaves its last step as it was.
  void kick(std::size_t row, b2Vec2 velocity, const ShotClock& now);

  /// The blocks that have rows. Block `b` starts at row `b * block_rows`.
  [[nodiscard]] std::size_t block_count() const { return (size_ + block_rows - 1) / block_rows; }
  /// For stepping them. Several threads may each take a block of their own.
  [[nodiscard]] CoastRows rows_of(std::size_t block);
  /// Lets rows change course within a step. Whoever steps one so must set its `last_touch_tick`,
  /// and put where it began in origins_of().
  void keep_origins(const ShotClock& now);
  [[nodiscard]] Details* details_of(std::size_t block) { return blocks_[block]->details.data(); }
  [[nodiscard]] b2Vec2* origins_of(std::size_t block) { return blocks_[block]->origin->data(); }
  /// A step of angular drag, on all rows of a block but those that `outcomes` say were left as they
  /// were. Precondition: `outcomes` are in rising order.
  template <class Outcome>
  void slow_spins(std::size_t block, float kept, const std::vector<Outcome>& outcomes) {
    if (kept == 1) return;
    Details* details = details_of(block);
    std::size_t row = 0;
    for (const Outcome& outcome : outcomes) {
      if (!outcome.leaves_row_unstepped()) continue;
      for (; row < outcome.row_in_block; ++row) details[row].spin_rad_s *= kept;
      ++row;
    }
    for (; row < rows_in(block); ++row) details[row].spin_rad_s *= kept;
  }
  [[nodiscard]] ShotArrays view_of(std::size_t block) const;

  /// Calls `visit(row)` for each shot within `box`, last row first, so that it may erase that row.
  template <class Visit>
  void for_each_within(const b2AABB& box, const Visit& visit) const {
    std::array<std::uint16_t, block_rows> found;
    for (std::size_t block = block_count(); block-- > 0;) {
      for (std::size_t i = find_within(box, block, found); i-- > 0;)
        visit(block * block_rows + found[i]);
    }
  }

 private:
  using Vectors = std::array<b2Vec2, block_rows>;
  struct Block {
    std::array<float, block_rows> x, y, vx, vy;
    std::array<std::uint32_t, block_rows> deadline;
    std::array<Details, block_rows> details;
    std::unique_ptr<Vectors> kicked;  ///< Every row's velocity for the next step, if `is_kicked`.
    std::unique_ptr<Vectors> origin;  ///< Only with `keeps_origins_`.
    bool is_kicked = false;
  };

  void keep_kicks(std::size_t block);
  [[nodiscard]] std::size_t rows_in(std::size_t block) const;
  std::size_t find_within(const b2AABB& box, std::size_t block,
                          std::span<std::uint16_t> found) const;

  std::vector<std::unique_ptr<Block>> blocks_;
  std::size_t size_ = 0;
  bool keeps_origins_ = false;
};

}  // namespace salvo
