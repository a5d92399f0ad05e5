#include "flight/coast_pass.hpp"

#include <array>
#include <span>

#include "flight/row_forces.hpp"

namespace salvo {

void pass_over_block(CoastingShots& shots, std::size_t block, KindId kind,
                     const ShotContext& context, std::vector<CoastOutcome>& outcomes) {
  using Need = CoastOutcome::Need;
  ShotFilter filter = context.kinds.filter(kind);
  const bool filters_differ = context.filters_differ_within(kind);
  const CoastStep step = context.coast_step(kind);
  // When nothing bounces and nothing is pushed, a body would add nothing to a swept test.
  const bool sweeps_decide = context.kinds[kind].on_hit == OnHit::release &&
                             context.def.hits_without_bodies && filter.stand_in == nullptr;

  const RowForces forces(shots, block, kind, context);
  const CoastRows rows = forces.rows();
  std::array<std::uint16_t, CoastingShots::block_rows> eventful;
  const std::size_t eventful_count = coast_rows(rows, step, context.def.instructions, eventful);
  const auto list = [&](const CoastOutcome& outcome) {
    shots.prefetch(block, outcome.row_in_block);
    outcomes.push_back(outcome);
  };
  for (const std::uint16_t i : std::span(eventful).first(eventful_count)) {
    Sweep sweep{{rows.x[i], rows.y[i]}, {rows.x[i], rows.y[i]}, step.radius_m};
    b2Vec2 velocity(rows.vx[i], rows.vy[i]);
    forces.flight_of(i, step.flight).advance(sweep.to, velocity);
    if (filters_differ) filter = context.filter_of(shots.details_of(block)[i].handle(kind));
    const Proximity proximity = context.obstacles.proximity(sweep, filter);
    if (proximity == Proximity::complex || (proximity == Proximity::fixed && !sweeps_decide)) {
      list({sweep.from, i, Need::body});
      continue;
    }
    rows.x[i] = sweep.to.x;
    rows.y[i] = sweep.to.y;
    rows.vx[i] = velocity.x;
    rows.vy[i] = velocity.y;
    if (proximity == Proximity::fixed) {
      list({sweep.from, i, Need::swept_test});
    } else if (context.may_end(sweep.to, rows.deadline[i])) {
      list({sweep.from, i, Need::ending});
    }
  }
  shots.slow_spins(block, step.flight.spin_kept(), outcomes);
}

}  // namespace salvo
