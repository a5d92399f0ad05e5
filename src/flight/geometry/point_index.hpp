#pragma once

#include <box2d/b2_collision.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <vector>

namespace salvo {

/// Numbered points, sorted by the cell that they lie in. The grid wraps round, so that it serves a
/// world of any size; a search may therefore also report points that are far away.
class PointIndex {
 public:
  /// `position_of(number)` gives each of `count` points.
  template <class PositionOf>
  void build(std::size_t count, float cell_m, const PositionOf& position_of) {
    cells_per_m_ = 1 / std::max(cell_m, min_cell_m);
    side_ = std::bit_ceil(static_cast<std::uint32_t>(std::sqrt(count)) + 1);
    starts_.assign(std::size_t{side_} * side_ + 1, 0);
    numbers_.resize(count);
    for (std::size_t i = 0; i < count; ++i) ++starts_[cell_at(position_of(i))];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::size_t i = count; i-- > 0;)
      numbers_[--starts_[cell_at(position_of(i))]] = static_cast<std::uint32_t>(i);
  }
  void reserve(std::size_t count) {
    numbers_.reserve(count);
    starts_.reserve(4 * count + 1);
  }
  void clear() { numbers_.clear(); }
  [[nodiscard]] std::size_t size() const { return numbers_.size(); }

  /// Calls `visit(number)` once for each point that may lie in `box`.
  template <class Visit>
  void for_each_near(const b2AABB& box, const Visit& visit) const {
    if (numbers_.empty()) return;
    const std::uint32_t left = line_of(box.lowerBound.x);
    const std::uint32_t bottom = line_of(box.lowerBound.y);
    const std::uint32_t columns = std::min(line_of(box.upperBound.x) - left + 1, side_);
    const std::uint32_t rows = std::min(line_of(box.upperBound.y) - bottom + 1, side_);
    for (std::uint32_t row = 0; row < rows; ++row) {
      for (std::uint32_t column = 0; column < columns; ++column) {
        const std::size_t cell = cell_of(left + column, bottom + row);
        for (std::uint32_t i = starts_[cell]; i < starts_[cell + 1]; ++i) visit(numbers_[i]);
      }
    }
  }

 private:
  static constexpr float min_cell_m = 0.1F;
  static constexpr float max_coordinate_m = 20'000;

  [[nodiscard]] std::uint32_t line_of(float coordinate) const {
    return static_cast<std::uint32_t>(
        (std::clamp(coordinate, -max_coordinate_m, max_coordinate_m) + max_coordinate_m) *
        cells_per_m_);
  }
  [[nodiscard]] std::size_t cell_of(std::uint32_t column, std::uint32_t row) const {
    return std::size_t{row & (side_ - 1)} * side_ + (column & (side_ - 1));
  }
  [[nodiscard]] std::size_t cell_at(b2Vec2 point) const {
    return cell_of(line_of(point.x), line_of(point.y));
  }

  float cells_per_m_ = 1;
  std::uint32_t side_ = 1;             ///< In cells; a power of two.
  std::vector<std::uint32_t> starts_;  ///< For each cell, in `numbers_`.
  std::vector<std::uint32_t> numbers_;
};

}  // namespace salvo
