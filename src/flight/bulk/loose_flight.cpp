#include "flight/bulk/loose_flight.hpp"

namespace salvo {

void LooseFlight::step() {
  const Scheduler this_thread;
  for (KindId kind = 0; kind < context_.kinds.size(); ++kind) {
    if (context_.flight_of(kind) != Flight::bulk) continue;
    CoastingShots& shots = rows_.rows(kind);
    shots.keep_origins(context_.clock.now());
    // The caller's own contact filter is not expected to be safe on other threads.
    const bool asks_filter = context_.kinds.filter(kind).judge != nullptr;
    steps_.step(
        shots, asks_filter ? this_thread : context_.def.scheduler,
        [&](std::size_t block, std::vector<LooseOutcome>& outcomes) {
          LoosePass(shots, block, kind, context_, outcomes).run();
          shots.slow_spins(block, context_.coast_step(kind).flight.spin_kept(), outcomes);
        },
        [&](std::size_t row, const LooseOutcome& outcome) { commit(kind, row, outcome); });
  }
}

void LooseFlight::commit(KindId kind, std::size_t row, const LooseOutcome& outcome) {
  using Need = LooseOutcome::Need;
  const CoastingShots& shots = rows_.rows(kind);
  if (outcome.need == Need::solver) {
    grains_.add(shots.read(row, kind, context_.clock.now()));
    return rows_.remove(kind, row);
  }

  Shot shot = shots.read(row, kind, context_.clock.next());
  shot.previous_position = outcome.from;
  if (outcome.need == Need::ending) {
    const std::optional<EndReason> reason = context_.natural_end(shot);
    if (!reason) return;
    context_.events.note_ending(shot, *reason);
    return rows_.remove(kind, row);
  }
  shot.position = outcome.position;
  shot.velocity = outcome.velocity;
  shot.spin_rad_s = outcome.spin_rad_s;
  const b2Vec2 point = shot.position - context_.kinds[kind].radius_m * outcome.normal;
  context_.events.note_hit({shot, point, outcome.normal, outcome.target, outcome.impulse});
  if (outcome.need != Need::final_hit) return;
  context_.events.note_ending(shot, EndReason::hit);
  rows_.remove(kind, row);
}

}  // namespace salvo
