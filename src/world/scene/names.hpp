#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <salvo/flight/shot.hpp>
#include <salvo/pool/body_pool.hpp>
#include <string_view>

namespace salvo {

/// The words for an enum's values in files, flags and the overlay, in the enum's order.
template <class Enum>
inline constexpr std::array<std::string_view, 0> names{};

template <>
inline constexpr auto names<Overflow> = std::to_array<std::string_view>({"grow", "drop",
                                                                         "recycle"});
template <>
inline constexpr auto names<Strategy> = std::to_array<std::string_view>({"park", "none", "filter",
                                                                         "stacked"});
template <>
inline constexpr auto names<Flight> = std::to_array<std::string_view>({"held", "coast", "bulk"});
template <>
inline constexpr auto names<OnHit> = std::to_array<std::string_view>({"release", "bounce"});
template <>
inline constexpr auto names<EndReason> = std::to_array<std::string_view>({"hit", "expired",
                                                                          "left_bounds", "recycled",
                                                                          "starved", "removed"});

template <class Enum>
constexpr std::string_view name_of(Enum value) {
  return names<Enum>.at(static_cast<std::size_t>(value));
}

template <class Enum>
constexpr std::optional<Enum> from_name(std::string_view name) {
  const auto found = std::find(names<Enum>.begin(), names<Enum>.end(), name);
  if (found == names<Enum>.end()) return std::nullopt;
  return static_cast<Enum>(found - names<Enum>.begin());
}

}  // namespace salvo
