#pragma once

#include <array>
#include <cstddef>

#include "coasting.hpp"
#include "shot_context.hpp"

namespace salvo {

/// The rows of one block, ready for a step: each with its own force, if those can differ.
class RowForces {
 public:
  RowForces(CoastingShots& shots, std::size_t block, KindId kind, const ShotContext& context);
  RowForces(const RowForces&) = delete;
  RowForces& operator=(const RowForces&) = delete;

  [[nodiscard]] const CoastRows& rows() const { return rows_; }
  [[nodiscard]] bool differ() const { return rows_.force_x != nullptr; }
  /// Given the kind's flight, that of one row.
  [[nodiscard]] FreeFlight flight_of(std::size_t row, const FreeFlight& flight) const {
    return differ() ? flight.under({x_[row], y_[row]}) : flight;
  }

 private:
  CoastRows rows_;
  // Left unwritten unless they differ.
  std::array<float, CoastRows::max_count> x_;
  std::array<float, CoastRows::max_count> y_;
};

}  // namespace salvo
