#include "lab/bench/demand.hpp"

#include <algorithm>

#include "lab/frames/pool_sizing.hpp"

namespace salvo {

void DemandHistory::note_tick(const Simulation& simulation) {
  bodies_.push_back(static_cast<double>(simulation.pool().bodies().active_count()));
  live_shots_.push_back(static_cast<double>(simulation.shots().live()));

  const Scene& scene = simulation.scene();
  has_ended_.resize(scene.projectiles.size());
  for (const Ending& ending : simulation.shots().endings()) has_ended_.at(ending.shot.kind) = true;
  emitter_only_adds_ =
      simulation.settings().rate_scale > 0 &&
      std::any_of(scene.emitters.begin(), scene.emitters.end(), [&](const EmitterDef& emitter) {
        return emitter.per_second > 0 && !has_ended_.at(emitter.projectile);
      });
}

bool DemandHistory::settled() const {
  return !emitter_only_adds_ && !demand_is_rising(bodies_, live_shots_);
}

}  // namespace salvo
