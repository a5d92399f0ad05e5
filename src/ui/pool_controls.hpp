#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "sim/simulation.hpp"
#include "ui/requests.hpp"
#include "ui/widgets.hpp"

namespace salvo {

/// A typed pool size such as "12,000" or "5k", clamped to 0..limit however large or negative it is.
/// Nothing if it is not a number.
std::optional<std::uint32_t> parse_pool_size(std::string_view typed, std::uint32_t limit);

/// The size slider with its field, and the policy, strategy and flight selectors.
class PoolControls {
 public:
  void draw(const Simulation& simulation, Requests& requests);

  [[nodiscard]] const Area& slider() const { return slider_; }
  [[nodiscard]] const Area& field() const { return field_; }

 private:
  void draw_size(const BodyPool& pool, Requests& requests);

  std::array<char, 32> typed_{};
  bool typing_ = false;
  Area slider_;
  Area field_;
};

}  // namespace salvo
