#pragma once

// Telling a case's own time from what the machine did to it meanwhile.

#include <span>
#include <vector>

#include "lab/bench/bench_result.hpp"

namespace salvo {

Spread spread_of(const std::vector<double>& values);

/// For each tick, the median of the repeats in which it was not interrupted.
///
/// A tick does the same work in every repeat. So one that took over twice its shortest time was
/// interrupted. The shortest is the yardstick because most repeats may stall on the same tick.
std::vector<double> usual_times(std::span<const std::vector<double>> repeats, double clock_step_ms);

/// The mean tick of each repeat. One that was interrupted counts for its usual time, or a few
/// stalls could outweigh all the ticks.
Spread mean_without_stalls(std::span<const std::vector<double>> repeats, double clock_step_ms);

/// Sets the `noise` of each case's `figure` to the median of their relative ranges. With few
/// repeats, one case's own range is often narrow by luck.
void share_noise(std::span<CaseResult* const> cases, Spread CaseResult::*figure);

}  // namespace salvo
