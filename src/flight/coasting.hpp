#pragma once

#include <cstdint>
#include <vector>

#include "flight/coast_kernel.hpp"
#include "flight/shot.hpp"

namespace salvo {

/// The bodiless shots of one kind, an array for each field, 32 bytes a shot.
///
/// Ages are stored as the tick at which they were zero, so nothing has to count them up. The
/// functions that convert to and from Shot take the current tick as `now`.
class CoastingShots {
 public:
  [[nodiscard]] std::size_t size() const { return x_.size(); }
  void push(const Shot& shot, std::uint32_t now);
  /// Moves the last row into `row`.
  void erase(std::size_t row);

  [[nodiscard]] b2Vec2 position(std::size_t row) const { return {x_[row], y_[row]}; }
  [[nodiscard]] Shot read(std::size_t row, KindId kind, std::uint32_t now, float step_s) const {
    const Details& details = details_[row];
    const b2Vec2 velocity(vx_[row], vy_[row]);
    const std::uint32_t age_ticks = now - birth_tick_[row];
    const b2Vec2 previous = position(row) - (age_ticks == 0 ? 0 : step_s) * velocity;
    return {details.id,    kind,
            position(row), previous,
            velocity,      details.spin_rad_s,
            age_ticks,     now - details.last_touch_tick};
  }
  void write(std::size_t row, const Shot& shot, std::uint32_t now);

  /// coast_rows() over every row.
  void advance_uneventful(const CoastStep& step, std::vector<std::uint32_t>& eventful);

 private:
  /// The fields that the hot loop does not read.
  struct Details {
    std::uint32_t id;
    std::uint32_t last_touch_tick;
    float spin_rad_s;
  };

  template <class Change>
  void for_each_column(const Change& change);

  std::vector<float> x_, y_, vx_, vy_;
  std::vector<std::uint32_t> birth_tick_;
  std::vector<Details> details_;
};

}  // namespace salvo
