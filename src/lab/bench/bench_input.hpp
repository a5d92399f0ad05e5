#pragma once

// What a benchmark plays, and which part of that it times.

#include <cstdint>
#include <span>

#include "world/replay/replay.hpp"

namespace salvo {

/// The ticks after `begin` have run, up to when `end` have.
struct TickSpan {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
};

inline double in_seconds(std::uint64_t ticks) {
  return static_cast<double>(ticks) / ticks_per_second;
}

/// A scene as benchmark input, with the demo's player if it needs one. Its pool grows, since no
/// player has chosen otherwise, and so its demand is exact.
Replay scripted_input(const Scene& scene, const Settings& settings, std::uint64_t ticks);

/// The five seconds in which `load`, one number for each tick, is highest; or half of a shorter
/// input. It has no idle ticks at either end. With no load at all, it is the last ticks.
TickSpan busiest_stretch(std::span<const double> load);

/// Where to start a case so that the shots which fly during `stretch` are fired under its settings.
std::uint64_t start_of_fire(std::span<const double> load, TickSpan stretch);

}  // namespace salvo
