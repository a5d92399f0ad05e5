#include "flight/grains/pair_search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "flight/geometry/lanes.hpp"

namespace salvo {
namespace {

constexpr std::uint32_t scan_width = 8;
/// Bounds the work where shots are fired faster than they can part. Such a crowd is pushed apart
/// by some of its overlaps, and the rest are found as it thins.
constexpr std::uint32_t most_scanned_in_cells = 48;
constexpr std::uint32_t most_scanned_widely = 16'384;
constexpr std::size_t most_pairs_of_one_grain = 512;

/// For each set of eight bits, the places of those that are set.
constexpr auto set_bit_places = [] {
  std::array<std::array<GrainIndex, scan_width>, 256> places{};
  for (unsigned bits = 0; bits < places.size(); ++bits) {
    for (unsigned rest = bits, i = 0; rest != 0; rest &= rest - 1)
      places[bits][i++] = static_cast<GrainIndex>(std::countr_zero(rest));
  }
  return places;
}();

}  // namespace

/// It holds copies of what it reads, so that the compiler can tell that no store changes them.
template <class Lanes>
class PairSearch::Scan {
 public:
  Scan(const PairSearch& search, const CellOrder& order, Found& found)
      : x_(search.x_.data()),
        y_(search.y_.data()),
        half_x_(search.half_x_.data()),
        half_y_(search.half_y_.data()),
        range_m_(search.range_m_.data()),
        wide_reach_m_(search.wide_reach_m_.data()),
        starts_(order.starts().data()),
        grid_(order.grid()),
        found_(found) {}

  [[nodiscard]] std::size_t count() const { return count_; }

  void for_grain(GrainIndex self) {
    self_ = self;
    if (range_m_[self] < 0) return;
    if (wide_reach_m_[self] == 0) return nearby();
    widely();
  }

 private:
  using Floats = typename Lanes::Floats;
  using Ints = typename Lanes::Ints;
  using Unsigneds = typename Lanes::Unsigneds;

  /// Half of the cells round its own, since their grains will look at the other half.
  void nearby() {
    const std::uint32_t column = grid_.line_of(x_[self_]);
    const std::uint32_t row = grid_.line_of(y_[self_]);
    const std::uint32_t own = grid_.cell_of(column, row);
    const std::uint32_t above = grid_.cell_of(column, row + 1);
    unscanned_ = most_scanned_in_cells;
    scan<false>(self_ + 1, starts_[std::max(own, above) + 1]);
    if (above < own) scan<false>(starts_[above], starts_[above + 1]);
    unscanned_ = most_scanned_in_cells;
    scan_column<false>(column + 1, row - 1, 3);
  }

  void widely() {
    // Any grain that it is to find reaches no further than it does itself.
    const float reach_m = 2 * wide_reach_m_[self_];
    const std::uint32_t left = grid_.line_of(x_[self_] - reach_m);
    const std::uint32_t bottom = grid_.line_of(y_[self_] - reach_m);
    const std::uint32_t columns =
        std::min(grid_.line_of(x_[self_] + reach_m) - left + 1, grid_.columns);
    const std::uint32_t rows =
        std::min(grid_.line_of(y_[self_] + reach_m) - bottom + 1, grid_.rows);
    unscanned_ = static_cast<std::uint32_t>(
        std::min<std::uint64_t>(std::uint64_t{12} * columns * rows, most_scanned_widely));
    // Twice what could lie round it, and along its way.
    const auto room = 16 + static_cast<std::size_t>(12 * reach_m * grid_.cells_per_m);
    count_limit_ = count_ + std::min(room, most_pairs_of_one_grain);
    for (std::uint32_t column = 0; column < columns; ++column)
      scan_column<true>(left + column, bottom, rows);
  }

  template <bool is_wide>
  void scan_column(std::uint32_t column, std::uint32_t bottom, std::uint32_t rows) {
    const std::uint32_t first = grid_.cell_of(column, bottom);
    const std::uint32_t base = grid_.cell_of(column, 0);
    const std::uint32_t before_wrap = std::min(rows, base + grid_.rows - first);
    scan<is_wide>(starts_[first], starts_[first + before_wrap]);
    if (before_wrap < rows) scan<is_wide>(starts_[base], starts_[base + rows - before_wrap]);
  }

  template <bool is_wide>
  void scan(GrainIndex first, GrainIndex end) {
    end = std::min(end, first + unscanned_);
    unscanned_ -= end - first;
    // A first group is tested even if it is empty: that costs less than a mispredicted branch.
    do {
      if (is_wide && count_ >= count_limit_) return;
      unsigned bits = 0;
#pragma GCC unroll 2
      for (std::uint32_t lane = 0; lane < scan_width; lane += Lanes::count)
        bits |= lanes::bits_of(pairs_with<is_wide>(first + lane)) << lane;
      bits &= (1U << std::min(end - first, scan_width)) - 1;
#pragma GCC unroll 2
      for (std::uint32_t lane = 0; lane < scan_width; lane += Lanes::count) {
        lanes::store(&found_.a[count_ + lane], Unsigneds{} + self_);
        lanes::store(&found_.b[count_ + lane],
                     lanes::load<Unsigneds>(&set_bit_places[bits][lane]) + first);
      }
      count_ += std::popcount(bits);
      first += scan_width;
    } while (first < end);
  }

  template <bool is_wide>
  [[nodiscard, gnu::always_inline]] Ints pairs_with(GrainIndex first) const {
    const Floats x = lanes::load<Floats>(x_ + first) - x_[self_];
    const Floats y = lanes::load<Floats>(y_ + first) - y_[self_];
    const Floats half_x = lanes::load<Floats>(half_x_ + first) - half_x_[self_];
    const Floats half_y = lanes::load<Floats>(half_y_ + first) - half_y_[self_];
    const Floats range_m = lanes::load<Floats>(range_m_ + first) + range_m_[self_];
    const auto reach_m = lanes::load<Floats>(wide_reach_m_ + first);
    if constexpr (!is_wide) {
      // Both are slow, so a bound will do: |apart|² - 2 |apart · half| is at most the closest.
      const Floats along = x * half_x + y * half_y;
      return (x * x + y * y - 2 * lanes::max(along, -along) < range_m * range_m) & (range_m > 0) &
             (reach_m == 0);
    }
    // When the two are closest, from -1 at the start of the step to 1 at its end.
    const Floats when = lanes::clamp(
        -(x * half_x + y * half_y) / (half_x * half_x + half_y * half_y + 1e-12F), Floats{} + 1);
    const Floats closest_x = x + when * half_x;
    const Floats closest_y = y + when * half_y;
    const Ints in_range =
        (closest_x * closest_x + closest_y * closest_y < range_m * range_m) & (range_m > 0);
    const float own_reach_m = wide_reach_m_[self_];
    const Ints is_later =
        lanes::numbers<Ints>() + static_cast<int>(first) > static_cast<int>(self_);
    return in_range & ((reach_m < own_reach_m) | ((reach_m == own_reach_m) & is_later));
  }

  const float *x_, *y_, *half_x_, *half_y_, *range_m_, *wide_reach_m_;
  const GrainIndex* starts_;
  CellGrid grid_;
  Found& found_;
  GrainIndex self_ = 0;
  std::size_t count_ = 0;
  std::size_t count_limit_ = 0;
  std::uint32_t unscanned_ = 0;  ///< How many more grains it may look at.
};

void PairSearch::reserve(std::size_t grains) {
  for (std::vector<float>* field : {&x_, &y_, &half_x_, &half_y_, &range_m_, &wide_reach_m_})
    field->reserve(grains + scan_width);
}

void PairSearch::resize(std::size_t grains) {
  for (std::vector<float>* field : {&x_, &y_, &half_x_, &half_y_, &range_m_, &wide_reach_m_})
    field->resize(grains + scan_width);
}

void PairSearch::describe(GrainIndex index, const GrainState& grain, const GrainKind& kind,
                          float step_s, const CellGrid& grid) {
  const b2Vec2 midway = midway_position(grain, step_s);
  const b2Vec2 half = 0.5F * step_s * grain.velocity;
  const float half_m = half.Length();
  // Grains that move together may be stopped one after another, so speed widens the range a little.
  const float share =
      kind.is_liquid || grain.size >= GrainSize::smaller
          ? 1
          : 0.1F + 0.9F * GrainSize::radii_per_unit * static_cast<float>(grain.size);
  const float range_m = share * kind.range_m + std::min(0.25F * half_m, 0.2F * kind.radius_m);
  const float reach_m = range_m + half_m;
  x_[index] = midway.x;
  y_[index] = midway.y;
  half_x_[index] = half.x;
  half_y_[index] = half.y;
  range_m_[index] = kind.meets_shots ? range_m : -1e9F;
  wide_reach_m_[index] = reach_m * grid.cells_per_m > 0.5F ? reach_m : 0;
}

std::size_t PairSearch::find(const GrainStep& step, const CellOrder& order, GrainIndex& next,
                             GrainIndex end, Found& found) const {
  return with_lanes(step.context.def.instructions, [&, end]<class Lanes>(Lanes) {
    Scan<Lanes> scan(*this, order, found);
    GrainIndex self = next;
    while (self < end && scan.count() + most_pairs_of_one_grain + 2 * scan_width <= Found::room)
      scan.for_grain(self++);
    next = self;
    return scan.count();
  });
}

}  // namespace salvo
