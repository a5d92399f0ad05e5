#pragma once

#include <cstdint>
#include <span>
#include <string>

// The reasoning that `salvo bench` and `salvo report` share; docs/measuring.md gives its rules.
namespace salvo {

/// The peak with a tenth to spare, rounded up to two significant figures.
std::uint64_t size_with_spare(std::uint64_t peak);

/// Whether demand ended well above its earlier peak. Each has a count for every tick, or is empty.
bool demand_is_rising(std::span<const double> bodies, std::span<const double> live_shots);

/// The sentences that say so.
std::string rising_demand_warning(double duration_s);

}  // namespace salvo
