#include "lab/bench/trial.hpp"

#include <algorithm>
#include <utility>

#include "support/allocations.hpp"

namespace salvo {
namespace {

std::uint64_t shots_lost_in(const Simulation& simulation) {
  const ShotCounters& shots = simulation.shots().counters();
  return shots.dropped + shots.ended_by(EndReason::starved);
}

}  // namespace

Trial::Trial(std::shared_ptr<const Replay> input, const SettingsOverrides& overrides,
             const Threads& threads)
    : player_(std::move(input), overrides),
      shared_(std::make_shared<SharedWorld>(
          std::make_shared<MeteredWorld>(player_.scene(), player_.settings(), threads))),
      branch_(shared_->owners_branch()),
      shots_fired_(world().simulation().shots().counters().fired) {}

Trial::Trial(std::shared_ptr<const Replay> input, const SettingsOverrides& overrides,
             const StartingPoint& start)
    : player_(std::move(input), overrides),
      shared_(start.world),
      branch_(SharedWorld::branch_from(start.snapshot)) {
  player_.skip(world().commands_given());
  if (overrides != SettingsOverrides{}) world().replace_pool(player_.settings());
}

void Trial::tick() {
  MeteredWorld& world = this->world();
  const Simulation& simulation = world.simulation();
  const std::int64_t bytes_before = heap_bytes_held();
  const std::uint64_t lost_before = shots_lost_in(simulation);
  const std::uint64_t fired_before = simulation.shots().counters().fired;
  while (const Command* command = player_.next_command(simulation.ticks())) world.apply(*command);
  FrameRow row;
  world.tick(row);
  bytes_ += heap_bytes_held() - bytes_before;
  peak_bytes_ = std::max(peak_bytes_, bytes_);

  shots_fired_ += simulation.shots().counters().fired - fired_before;
  history_.add(world.demand(), row.sim_ms);
  // Shots in bulk are solved with the sand and water, and bear their share of that time.
  const auto shots = static_cast<double>(world.demand().shots_among_grains());
  const auto awake = static_cast<double>(simulation.shots().grains_awake());
  scenery_ms_.push_back(row.grains_ms * (1 - shots / std::max({awake, shots, 1.0})));
  allocations_.push_back(static_cast<std::uint32_t>(row.allocations));
  shots_lost_.push_back(static_cast<std::uint32_t>(shots_lost_in(simulation) - lost_before));
}

std::int64_t bytes_of_new_world(const SharedScene& scene, const Settings& settings) {
  const std::int64_t before = heap_bytes_held();
  const Simulation simulation(scene, settings);
  return heap_bytes_held() - before;
}

}  // namespace salvo
