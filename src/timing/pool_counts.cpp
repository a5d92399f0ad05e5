#include "timing/pool_counts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace salvo {
namespace {

constexpr std::array pool_totals{
    &PoolCounts::acquired, &PoolCounts::released, &PoolCounts::created,  &PoolCounts::destroyed,
    &PoolCounts::dropped,  &PoolCounts::starved,  &PoolCounts::recycled, &PoolCounts::busy_ms};

}  // namespace

PoolCounts PoolCounts::since(const PoolCounts& earlier) const {
  PoolCounts change = *this;
  for (const auto total : pool_totals) {
    if (!std::isnan(earlier.*total)) change.*total -= earlier.*total;
  }
  return change;
}

bool PoolCounts::follows(const PoolCounts& earlier) const {
  return std::none_of(pool_totals.begin(), pool_totals.end(),
                      [&](auto total) { return this->*total < earlier.*total; });
}

}  // namespace salvo
