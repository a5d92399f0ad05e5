#include "lab/frames/demand.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "support/text.hpp"

namespace salvo {
namespace {

double most_of(std::span<const Demand> history, double Demand::*count) {
  double most = 0;
  for (const Demand& demand : history) most = std::max(most, demand.*count);
  return most;
}

/// Whether the last tenth went over the peak of the first two thirds by more than `tolerance`, a
/// share.
bool ends_higher(std::span<const Demand> history, double Demand::*count, double tolerance) {
  return most_of(history.last((history.size() + 9) / 10), count) >
         most_of(history.first(2 * history.size() / 3), count) * (1 + tolerance);
}

bool is_rising(std::span<const Demand> history) {
  if (!history.empty() && history.back().is_building_up) return true;

  // The wait before the first shot is no part of the play.
  const auto is_busy = [](const Demand& demand) { return demand.bodies + demand.shots > 0; };
  history = {std::ranges::find_if(history, is_busy), history.end()};
  // The bodies that coasting borrows come and go by chance, so they are allowed more.
  return ends_higher(history, &Demand::shots, 0.05) || ends_higher(history, &Demand::bodies, 0.1);
}

}  // namespace

std::string SizeAdvice::size_in_words() const {
  if (is_lower_bound()) return with_commas(size) + " or more";
  return (is_estimate ? "about " : "") + with_commas(size);
}

std::string SizeAdvice::peak_in_words() const {
  return fmt::format("Peak demand was {}{} {}", is_estimate ? "about " : "",
                     with_commas(peak_demand), peak_demand == 1 ? "body" : "bodies");
}

const char* SizeAdvice::spare_in_words() const {
  if (is_lower_bound() || size <= peak_demand) return ".";
  return is_estimate ? ", counting the shots that were lost, and this adds a tenth."
                     : ", and this leaves a tenth or more to spare.";
}

std::uint64_t size_with_spare(std::uint64_t peak) {
  const std::uint64_t wanted = peak + (peak + 9) / 10;
  std::uint64_t unit = 1;
  while (wanted / unit >= 100) unit *= 10;
  return (wanted + unit - 1) / unit * unit;
}

SizeAdvice advise_size(std::span<const Demand> history) {
  const auto peak =
      static_cast<std::uint64_t>(std::ceil(std::min(most_of(history, &Demand::bodies), 1e18)));
  return {.peak_demand = peak, .size = size_with_spare(peak), .settled = !is_rising(history)};
}

std::string rising_demand_warning() {
  return "Demand has not settled: it was still rising at the end, so longer play may need a larger "
         "pool than this. Measure a longer run.";
}

}  // namespace salvo
