#include "world/scene/key.hpp"

#include <fmt/core.h>

#include <cmath>

#include "support/text.hpp"

namespace salvo {

std::string Limits::remedy() const {
  return fmt::format("Use a number from {} to {}{}{}", low, high, unit.empty() ? "" : " ", unit);
}

template <class Real>
std::optional<std::string> Limits::fault(Real value) const {
  if (value >= static_cast<Real>(low) && value <= static_cast<Real>(high)) return std::nullopt;
  if (std::isnan(value)) return fmt::format("nan is not a number. {}.", remedy());
  return fmt::format("{} is past the limit. {}.", value + 0, remedy());  // Never "-0".
}

template std::optional<std::string> Limits::fault(float) const;
template std::optional<std::string> Limits::fault(double) const;

std::string too_many_tables(const Key& key) {
  return fmt::format("past the limit of {} of these. Remove some.",
                     with_commas(static_cast<std::uint64_t>(key.limits.high)));
}

}  // namespace salvo
