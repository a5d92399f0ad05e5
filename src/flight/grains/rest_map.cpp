#include "flight/grains/rest_map.hpp"

#include <algorithm>
#include <utility>

namespace salvo {

void RestMap::fit(float largest_radius_m) {
  const float needed_m = b2_maxTranslation + 3 * largest_radius_m;
  if (needed_m * tiles_per_m_ <= 1) return;
  tiles_per_m_ = 1 / (1.01F * needed_m);
  std::fill(wraps_.begin(), wraps_.end(), several_places);  // The grains are in other tiles now.
  disturb_all();
}

RestMap::Lines RestMap::lines_of(const b2AABB& box) const {
  return {line_of(box.lowerBound.x), line_of(box.lowerBound.y), line_of(box.upperBound.x),
          line_of(box.upperBound.y)};
}

template <class Visit>
void RestMap::for_each_tile(Lines lines, const Visit& visit) {
  const std::uint32_t width = std::min(lines.right - lines.left + 1, columns);
  const std::uint32_t height = std::min(lines.top - lines.bottom + 1, rows);
  for (std::uint32_t column = 0; column < width; ++column) {
    for (std::uint32_t row = 0; row < height; ++row)
      visit(index_of(lines.left + column, lines.bottom + row));
  }
}

bool RestMap::is_awake_within(const b2AABB& box) const {
  bool is_awake = all_awake_until_ > step_;
  for_each_tile(lines_of(box),
                [&](std::uint32_t tile) { is_awake |= tiles_[tile].awake_until > step_; });
  return is_awake;
}

void RestMap::disturb(Tile tile) {
  const std::uint32_t column = tile >> line_bits;
  const std::uint32_t row = tile - (column << line_bits);
  const std::uint32_t index = index_of(column, row);
  const WrapCount wraps = wraps_of(column, row);
  wraps_[index] = wraps_[index] == no_grains || wraps_[index] == wraps ? wraps : several_places;
  if (std::exchange(tiles_[index].disturbed_at, step_) == step_) return;
  wake(Lines{column, row, column, row}.grown(), step_ + steps_to_sleep);
}

void RestMap::disturb(std::span<const b2AABB> boxes) {
  for (const b2AABB& box : boxes) {
    const Lines lines = lines_of(box).grown();
    // A grain can creep into the next tile without disturbing it.
    if (may_have_grains(lines.grown())) wake(lines, step_ + steps_to_sleep);
  }
}

bool RestMap::may_have_grains(Lines lines) const {
  const std::uint32_t width = lines.right - lines.left + 1;
  const std::uint32_t height = lines.top - lines.bottom + 1;
  if (width > columns || height > rows) return true;
  for (std::uint32_t column = lines.left; column != lines.right + 1; ++column) {
    for (std::uint32_t row = lines.bottom; row != lines.top + 1; ++row) {
      const WrapCount wraps = wraps_[index_of(column, row)];
      if (wraps == several_places || wraps == wraps_of(column, row)) return true;
    }
  }
  return false;
}

void RestMap::disturb_all() {
  all_awake_until_ = any_awake_until_ = step_ + steps_to_sleep;
}

void RestMap::keep_awake(const b2AABB& box) {
  wake(lines_of(box), step_ + 1);
}

void RestMap::wake(Lines lines, std::uint32_t until) {
  const auto extend = [until](std::uint32_t& stamp) { stamp = std::max(stamp, until); };
  for_each_tile(lines, [&](std::uint32_t tile) { extend(tiles_[tile].awake_until); });
  for_each_tile(lines.grown(), [&](std::uint32_t tile) { extend(tiles_[tile].wall_until); });
  extend(any_awake_until_);
}

}  // namespace salvo
