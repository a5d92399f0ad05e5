#pragma once

#include "lab/bench/bench_result.hpp"

namespace salvo {

/// Two medians count as different only if this far apart, and if their repeats do not overlap.
inline constexpr double smallest_real_difference = 0.05;

bool differ_measurably(const Spread& a, const Spread& b);

/// As size_with_spare(), but no more than a pool can hold.
std::uint32_t size_for_peak(std::uint32_t peak);

/// Fills in the verdict, the recommended size and its reason, from the measurements alone.
void add_verdict(BenchResult& result);

}  // namespace salvo
