#include "flight/coasting.hpp"

namespace salvo {

template <class Change>
void CoastingShots::for_each_column(const Change& change) {
  change(x_);
  change(y_);
  change(vx_);
  change(vy_);
  change(birth_tick_);
  change(details_);
}

void CoastingShots::push(const Shot& shot, std::uint32_t now) {
  for_each_column([](auto& column) { column.emplace_back(); });
  write(size() - 1, shot, now);
}

void CoastingShots::erase(std::size_t row) {
  for_each_column([row](auto& column) {
    column[row] = column.back();
    column.pop_back();
  });
}

void CoastingShots::write(std::size_t row, const Shot& shot, std::uint32_t now) {
  x_[row] = shot.position.x;
  y_[row] = shot.position.y;
  vx_[row] = shot.velocity.x;
  vy_[row] = shot.velocity.y;
  birth_tick_[row] = now - shot.age_ticks;
  details_[row] = {shot.id, now - shot.free_ticks, shot.spin_rad_s};
}

void CoastingShots::advance_uneventful(const CoastStep& step,
                                       std::vector<std::uint32_t>& eventful) {
  // Local copies, or the compiler must assume that each store to a column changes them.
  const b2Vec2 velocity_change = step.flight.velocity_change();
  const float step_s = step.flight.step_s();
  const float radius_m = step.radius_m;
  const b2AABB bounds = step.bounds;
  const auto count = static_cast<std::uint32_t>(size());

  for (std::uint32_t row = 0; row < count; ++row) {
    const float vx = vx_[row] + velocity_change.x;
    const float vy = vy_[row] + velocity_change.y;
    const float dx = step_s * vx;
    const float dy = step_s * vy;
    const float x = x_[row] + dx;
    const float y = y_[row] + dy;
    const float length_squared = dx * dx + dy * dy;
    // The whole sweep lies within half its length, plus the radius, of its midpoint.
    const float room_m = step.grid.clearance_m(x - 0.5F * dx, y - 0.5F * dy) - radius_m;
    const bool uneventful = room_m > 0 && 4 * room_m * room_m > length_squared &&
                            length_squared <= b2_maxTranslationSquared &&
                            birth_tick_[row] != step.expiring_birth_tick &&
                            x >= bounds.lowerBound.x && x <= bounds.upperBound.x &&
                            y >= bounds.lowerBound.y && y <= bounds.upperBound.y;
    if (uneventful) {
      vx_[row] = vx;
      vy_[row] = vy;
      x_[row] = x;
      y_[row] = y;
    } else {
      eventful.push_back(row);
    }
  }
}

}  // namespace salvo
