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
  coast_rows({x_.data(), y_.data(), vx_.data(), vy_.data(), birth_tick_.data(), size()}, step,
             eventful);
}

}  // namespace salvo
