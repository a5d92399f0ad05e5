#pragma once

// Demand is the number of bodies that would be in use if the pool had never run out: those that
// are, and one for each lost shot that would still be flying. This is the one rule that turns it
// into a pool size; docs/measuring.md gives the method.

#include <cstdint>
#include <span>
#include <string>

namespace salvo {

/// What was asked of the pool in one tick, or in one frame of a log that does not count ticks.
struct Demand {
  double bodies = 0;
  /// Live shots that can need a body. A coasting one asks for it only when it lands.
  double shots = 0;
  bool is_building_up = false;  ///< An emitter is running, and no shot of its kind has ended yet.
};

struct SizeAdvice {
  std::uint64_t peak_demand = 0;
  std::uint64_t size = 0;
  bool settled = true;       ///< False if demand was still rising at the end.
  bool is_estimate = false;  ///< Lost shots are among the demand.
  bool is_too_low =
      false;  ///< Shots were lost, and there is no telling for how long to count them.

  [[nodiscard]] bool is_lower_bound() const { return is_too_low || !settled; }
  /// Such as "40", "about 40" or "40 or more".
  [[nodiscard]] std::string size_in_words() const;
  /// Such as "Peak demand was about 35 bodies", to go on from.
  [[nodiscard]] std::string peak_in_words() const;
  /// How such a sentence ends: with what the size leaves to spare, if that is known.
  [[nodiscard]] const char* spare_in_words() const;
};

/// The peak with a tenth to spare, rounded up to two significant figures.
std::uint64_t size_with_spare(std::uint64_t peak);

/// Fills in the peak, the size and whether demand has settled.
SizeAdvice advise_size(std::span<const Demand> history);

/// What to say of demand that has not settled.
std::string rising_demand_warning();

}  // namespace salvo
