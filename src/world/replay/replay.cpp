#include "world/replay/replay.hpp"

#include <algorithm>

#include "world/sim/simulation.hpp"

namespace salvo {
namespace {

/// A small world is hashed every tick, so a divergence is found exactly; a large one less often, so
/// that hashing costs about the same on average.
constexpr std::uint64_t things_hashed_per_tick = 2000;
constexpr std::uint64_t longest_interval = 600;
/// After the first hour, at most once a second, to keep memory and files small.
constexpr std::uint64_t dense_ticks = std::uint64_t{3600} * ticks_per_second;

}  // namespace

void Replay::note_tick(const Simulation& simulation) {
  ticks = simulation.ticks();
  const std::uint64_t things = simulation.shots().live() + simulation.props().size();
  const std::uint64_t interval =
      std::clamp<std::uint64_t>(things / things_hashed_per_tick,
                                ticks > dense_ticks ? ticks_per_second : 1, longest_interval);
  if (ticks >= (checkpoints.empty() ? 0 : checkpoints.back().tick) + interval)
    checkpoint_last_tick(simulation.state_hash());
}

void Replay::checkpoint_last_tick(std::uint64_t hash) {
  if (ticks > 0 && (checkpoints.empty() || checkpoints.back().tick != ticks)) {
    checkpoints.push_back({ticks, hash});
  }
}

void Replay::cut_after(std::uint64_t tick) {
  const auto last = std::ranges::lower_bound(checkpoints, tick, {}, &Checkpoint::tick);
  if (last == checkpoints.end()) return;
  ticks = last->tick;
  checkpoints.erase(std::next(last), checkpoints.end());
  std::erase_if(commands, [&](const StampedCommand& one) { return one.tick >= ticks; });
}

std::uint64_t Replay::start_of_action() const {
  for (const auto& [tick, command] : commands) {
    const auto* trigger = std::get_if<Trigger>(&command);
    if (trigger != nullptr && trigger->down)
      return tick - std::min<std::uint64_t>(tick, ticks_per_second);
  }
  return 0;
}

}  // namespace salvo
