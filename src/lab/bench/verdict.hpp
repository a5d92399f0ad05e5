#pragma once

#include <cstdint>
#include <string>

#include "lab/bench/bench_result.hpp"

namespace salvo {

/// Two medians count as different only if further apart than this and than the noise, and if their
/// repeats do not overlap.
inline constexpr double smallest_real_difference = 0.05;

/// With fewer shots at once than this, a tick is all the rest of the world.
inline constexpr double fewest_shots_to_judge = 5;

bool differ_measurably(const Spread& a, const Spread& b);

/// Such as "12% faster" or "3.5 times slower". Precondition: they differ measurably.
std::string speed_difference(const Spread& ours, const Spread& theirs);

/// Precondition: the result has that case, run or skipped.
const CaseResult& case_for(const BenchResult& result, Strategy strategy, Flight flight);
/// Whether it has cases with bodies, shots for them to differ on, and a spread to judge by.
bool can_compare(const BenchResult& result);
/// The one that the advice names, or null if none beats having no pool. Precondition:
/// can_compare().
const CaseResult* advised_case(const BenchResult& result);

/// Fills in the answer, its extent, the verdict and the reason for the size, from the measurements
/// alone.
void add_verdict(BenchResult& result);

}  // namespace salvo
