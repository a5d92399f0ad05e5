#include "flight/coasting/block_steps.hpp"

namespace salvo {

RowForces::RowForces(ShotRows& shots, std::size_t block, KindId kind, const ShotContext& context)
    : rows_(shots.rows_of(block)) {
  if (!context.forces.differ_within(context.kinds[kind])) return;
  rows_.force_x = x_.data();
  rows_.force_y = y_.data();
  context.forces.forces_at(context.kinds[kind], {rows_.x, rows_.count}, rows_.y, x_.data(),
                           y_.data(), context.def.instructions);
  if (context.kinds[kind].homing_rad_s == 0) return;
  const ShotRows::Details* details = shots.details_of(block);
  for (std::size_t row = 0; row < rows_.count; ++row) {
    const b2Vec2 steering =
        context.steering(kind, context.target_of(details[row].entry), {rows_.x[row], rows_.y[row]},
                         {rows_.vx[row], rows_.vy[row]}, context.clock.next().step_s);
    x_[row] += steering.x;
    y_[row] += steering.y;
  }
}

}  // namespace salvo
