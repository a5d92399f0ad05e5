#include "lab/session/metered_world.hpp"

#include <algorithm>
#include <cassert>

#include "support/allocations.hpp"
#include "support/stopwatch.hpp"

namespace salvo {

MeteredWorld::MeteredWorld(const SharedScene& scene, const Settings& settings,
                           const Threads& threads)
    : scene_(scene), threads_(threads) {
  const Arena::Scope scope(&arena_);
  state_ = std::make_unique<State>(scene, settings, threads);
}

MeteredWorld::~MeteredWorld() {
  const Arena::Scope scope(&arena_);
  state_.reset();
  assert(arena_.is_empty());  // Or something outside has allocated in it.
}

void MeteredWorld::apply(const Command& command) {
  const Arena::Scope scope(&arena_);
  state_->simulation.apply(command);
  ++state_->commands_given;
}

void MeteredWorld::replace_pool(const Settings& settings) {
  const Arena::Scope scope(&arena_);
  state_->simulation.replace_pool(settings);
  state_->demand = DemandMeter(state_->simulation);
}

double MeteredWorld::tick(FrameRow& row) {
  const Arena::Scope scope(&arena_);
  Simulation& simulation = state_->simulation;
  const std::uint64_t allocations_before = allocations_so_far();
  const Stopwatch stopwatch;
  simulation.tick();
  const double tick_ms = stopwatch.elapsed_ms();
  row.allocations += static_cast<double>(allocations_so_far() - allocations_before);

  const b2Profile& profile = simulation.world().GetProfile();
  ++row.ticks;
  row.sim_ms += tick_ms;
  row.physics_ms += profile.step;
  row.collide_ms += profile.collide;
  row.solve_ms += std::max(profile.solve - profile.broadphase, 0.0F);  // Box2D's includes it.
  row.broadphase_ms += profile.broadphase;
  row.toi_ms += profile.solveTOI;
  row.hits += static_cast<double>(simulation.shots().hits().size());
  row.grains_ms += simulation.shots().grains_ms();

  state_->demand.note_tick(simulation);
  row.demand = std::max(row.demand, state_->demand.now().bodies);
  return tick_ms;
}

}  // namespace salvo
