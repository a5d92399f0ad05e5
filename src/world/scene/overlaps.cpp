#include "world/scene/overlaps.hpp"

#include <algorithm>
#include <vector>

#include "flight/geometry/boxes.hpp"

namespace salvo {
namespace {

/// A multiset of heights that counts those below any other in logarithmic time (a Fenwick tree).
class Heights {
 public:
  /// Only these can be added.
  explicit Heights(std::vector<float> possible) : sorted_(std::move(possible)) {
    std::ranges::sort(sorted_);
    sorted_.erase(std::unique(sorted_.begin(), sorted_.end()), sorted_.end());
    counts_.resize(sorted_.size() + 1);
  }
  void add(float height, int change) {
    for (std::size_t i = rank_of(height) + 1; i < counts_.size(); i += i & -i) counts_[i] += change;
  }
  [[nodiscard]] int count_below(float height) const {
    int count = 0;
    for (std::size_t i = rank_of(height); i > 0; i -= i & -i) count += counts_[i];
    return count;
  }

 private:
  [[nodiscard]] std::size_t rank_of(float height) const {
    return std::ranges::lower_bound(sorted_, height) - sorted_.begin();
  }

  std::vector<float> sorted_;
  std::vector<int> counts_;
};

}  // namespace

/// A line sweeps from left to right. A box that it reaches overlaps all the others that it is then
/// crossing, but for those wholly below or above.
std::optional<std::size_t> body_past_overlap_limit(std::span<const BodyDef> bodies,
                                                   std::size_t max_pairs) {
  struct Side {
    float x, bottom, top;
    std::uint32_t table;
  };
  std::vector<Side> lefts;
  std::vector<Side> rights;
  std::vector<float> tops;
  std::vector<float> negated_bottoms;
  for (std::uint32_t table = 0; table < bodies.size(); ++table) {
    for (std::size_t copy = 0; copy < bodies[table].copies(); ++copy) {
      const auto [low, high] = inflated(bodies[table].box_of(copy), b2_aabbExtension);
      lefts.push_back({low.x, low.y, high.y, table});
      rights.push_back({high.x, low.y, high.y, table});
      tops.push_back(high.y);
      negated_bottoms.push_back(-low.y);
    }
  }
  std::ranges::stable_sort(lefts, {}, &Side::x);
  std::ranges::stable_sort(rights, {}, &Side::x);
  Heights crossed_tops(std::move(tops));
  Heights crossed_bottoms(std::move(negated_bottoms));
  const auto cross = [&](const Side& side, int change) {
    crossed_tops.add(side.top, change);
    crossed_bottoms.add(-side.bottom, change);
  };
  std::size_t pairs = 0;
  for (std::size_t reached = 0, passed = 0; reached < lefts.size(); ++reached) {
    const Side& side = lefts[reached];
    while (rights[passed].x < side.x) cross(rights[passed++], -1);
    pairs += reached - passed - crossed_tops.count_below(side.bottom) -
             crossed_bottoms.count_below(-side.top);
    if (pairs > max_pairs) return side.table;
    cross(side, 1);
  }
  return std::nullopt;
}

}  // namespace salvo
