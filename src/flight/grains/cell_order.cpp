#include "flight/grains/cell_order.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

namespace salvo {
namespace {

std::size_t most_cells_for(std::size_t grains) {
  return 4 * grains + 64;
}

/// The span of nearly all of the values. It reorders them.
float main_extent(std::span<float> values) {
  const auto low = values.begin() + std::ssize(values) / 32;
  const auto high = values.end() - 1 - std::ssize(values) / 32;
  std::nth_element(values.begin(), low, values.end());
  const float lowest = *low;
  std::nth_element(values.begin(), high, values.end());
  return *high - lowest;
}

}  // namespace

void CellOrder::reserve(std::size_t grains) {
  cells_.reserve(grains);
  starts_.reserve(std::bit_floor(most_cells_for(grains)) + 1);
}

void CellOrder::fit_grid(const GrainStep& step) {
  constexpr std::size_t most_samples = 128;
  const std::span<const GrainState> grains = step.set.grains;
  const std::size_t samples = std::min(grains.size(), most_samples);
  std::array<float, most_samples> xs{};
  std::array<float, most_samples> ys{};
  for (std::size_t i = 0; i < samples; ++i) {
    const b2Vec2 position = grains[i * grains.size() / samples].anchor;
    xs[i] = position.x;
    ys[i] = position.y;
  }
  grid_.cells_per_m = step.rules.has_pairs() ? 1 / step.rules.cell_m() : 1;
  const auto lines_for = [&](std::span<float> values) {
    const float extent_m = 1.2F * main_extent(values.first(samples));
    return std::bit_ceil(static_cast<std::uint32_t>(extent_m * grid_.cells_per_m) + 4);
  };
  grid_.columns = lines_for(xs);
  grid_.rows = lines_for(ys);
  while (std::uint64_t{grid_.columns} * grid_.rows > most_cells_for(grains.size()))
    (grid_.columns > 16 * grid_.rows || grid_.rows == 4 ? grid_.columns : grid_.rows) /= 2;
}

void CellOrder::choose(const GrainStep& step, const RestMap& rest, std::size_t first,
                       std::size_t end) {
  const ShotClock& next = step.context.clock.next();
  for (std::size_t slot = first; slot < end; ++slot) {
    GrainState& grain = step.set.grains[slot];
    const RestMap::State state = rest.state_at(grain.anchor);
    if (state != RestMap::State::awake && !grain.is_asleep) {
      grain.is_asleep = true;
      grain.velocity = {0, 0};
      grain.spin_rad_s = 0;
      grain.previous_position = grain.position();
    } else if (state == RestMap::State::awake && grain.is_asleep) {
      grain.is_asleep = false;
      grain.last_touch_tick = next.tick - 1;
    }
    step.rules[grain.kind].step.limit_speed(grain.velocity);
    const b2Vec2 midway = midway_position(grain, next.step_s);
    cells_[slot] = state == RestMap::State::asleep
                       ? left_out
                       : grid_.cell_of(grid_.line_of(midway.x), grid_.line_of(midway.y));
  }
}

void CellOrder::sort(const GrainStep& step, const RestMap& rest) {
  constexpr std::size_t part_size = 4096;
  const std::size_t count = step.set.grains.size();
  fit_grid(step);
  cells_.resize(count);
  for_each_part(step.context.def.scheduler, (count + part_size - 1) / part_size,
                [&](std::size_t part) {
                  choose(step, rest, part * part_size, std::min((part + 1) * part_size, count));
                });

  starts_.assign(std::size_t{grid_.columns} * grid_.rows + 1, 0);
  for (const std::uint32_t cell : cells_) {
    if (cell != left_out) ++starts_[cell];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  step.set.slot.resize(starts_.back());
  for (std::size_t slot = count; slot-- > 0;) {
    if (cells_[slot] != left_out)
      step.set.slot[--starts_[cells_[slot]]] = static_cast<std::uint32_t>(slot);
  }
}

void CellOrder::rearrange(WorkingSet& set) {
  // The chosen grains keep their slots between them. `cells_` now says where each one's next
  // occupant is, and the permutation is carried out a cycle at a time.
  std::vector<std::uint32_t>& source = cells_;
  GrainIndex index = 0;
  for (std::uint32_t slot = 0; slot < source.size(); ++slot) {
    if (source[slot] != left_out) source[slot] = std::exchange(set.slot[index++], slot);
  }
  for (std::uint32_t first = 0; first < source.size(); ++first) {
    if (source[first] == left_out) continue;
    const GrainState displaced = set.grains[first];
    std::uint32_t slot = first;
    for (; source[slot] != first; slot = std::exchange(source[slot], left_out))
      set.grains[slot] = set.grains[source[slot]];
    set.grains[slot] = displaced;
    source[slot] = left_out;
  }
}

}  // namespace salvo
