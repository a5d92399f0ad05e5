#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "world/sim/simulation.hpp"

namespace salvo {

/// A command, and how many ticks had run when it was given.
struct StampedCommand {
  std::uint64_t tick;
  Command command;
};

/// The state hash straight after a tick.
struct Checkpoint {
  std::uint64_t tick;
  std::uint64_t hash;
};

/// Everything needed to run a session again. Both lists are in order of tick.
struct Replay {
  Scene scene;
  Settings settings;
  std::uint64_t ticks = 0;
  std::vector<StampedCommand> commands = {};
  std::vector<Checkpoint> checkpoints = {};
  std::string build = {};                  ///< Of the program that made it.
  std::uint64_t physics = physics_number;  ///< Likewise. 0 if the file gives none.

  /// Call after each tick of the session being stored.
  void note_tick(const Simulation& simulation);
  /// Makes sure that the last tick has a checkpoint.
  void checkpoint_last_tick(std::uint64_t hash);
  /// Ends it at its first checkpoint from `tick` on, if it has one.
  void cut_after(std::uint64_t tick);
  /// A second before the first shot, since a player may have aimed for minutes.
  [[nodiscard]] std::uint64_t start_of_action() const;
};

}  // namespace salvo
