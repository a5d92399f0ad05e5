#include "lab/frames/pool_sizing.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace salvo {
namespace {

/// Whether the last tenth of `counts` went over the peak of their first two thirds by more than
/// `tolerance`, a share.
bool ends_higher(std::span<const double> counts, double tolerance) {
  if (counts.empty()) return false;
  const auto size = std::ssize(counts);
  const double early =
      size < 2 ? 0 : *std::max_element(counts.begin(), counts.begin() + 2 * size / 3);
  return *std::max_element(counts.end() - (size + 9) / 10, counts.end()) > early * (1 + tolerance);
}

}  // namespace

std::uint64_t size_with_spare(std::uint64_t peak) {
  const std::uint64_t wanted = peak + (peak + 9) / 10;
  std::uint64_t unit = 1;
  while (wanted / unit >= 100) unit *= 10;
  return (wanted + unit - 1) / unit * unit;
}

bool demand_is_rising(std::span<const double> bodies, std::span<const double> live_shots) {
  // Shots count as well as bodies, since a coasting shot needs its body only when it lands. The
  // bodies that coasting borrows come and go by chance, so they are allowed more.
  return ends_higher(live_shots, 0.05) || ends_higher(bodies, 0.1);
}

std::string rising_demand_warning(double duration_s) {
  return fmt::format(
      "Demand has not settled: it was still rising after {:.1f} s, so longer play may need a "
      "larger pool than this. Measure a longer run.",
      duration_s);
}

}  // namespace salvo
