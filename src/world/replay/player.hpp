#pragma once

#include <memory>
#include <optional>

#include "world/replay/replay.hpp"

namespace salvo {

/// What the hashes have said so far.
struct Verification {
  /// Either may change the outcome, so the hashes are then not checked.
  bool has_other_physics = false;
  bool has_other_settings = false;
  std::uint64_t matched_through = 0;
  /// The first checked tick that did not match. The cause lies after `matched_through`.
  std::optional<std::uint64_t> diverged_at = {};

  [[nodiscard]] bool is_judged() const { return !has_other_physics && !has_other_settings; }
};

/// Feeds a replay's commands to a simulation and checks its hashes.
class ReplayPlayer {
 public:
  /// A setting that is overridden stays so: the replay's own changes to it are passed over.
  /// Throws InputError if the overrides are past a limit.
  ReplayPlayer(std::shared_ptr<const Replay> replay, const SettingsOverrides& overrides);

  /// The next command that is due once `tick` ticks have run, if any.
  [[nodiscard]] const Command* next_command(std::uint64_t tick);
  /// Call after each tick. A replay may end with commands that no tick followed, and its last hash
  /// may date from before or after them, so call it again once those have been given.
  void check(const Simulation& simulation);
  /// For a world that has been given this many of the commands already. Its hashes are then not
  /// checked.
  void skip(std::size_t commands) {
    next_command_ = commands;
    next_checkpoint_ = replay_->checkpoints.size();
  }
  /// Back to the start. A divergence that has been seen is remembered.
  void rewind();

  [[nodiscard]] const Replay& replay() const { return *replay_; }
  /// To start the simulation with.
  [[nodiscard]] SharedScene scene() const { return {replay_, &replay_->scene}; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const Verification& verification() const { return verification_; }

 private:
  [[nodiscard]] bool is_overridden(const Command& command) const;

  std::shared_ptr<const Replay> replay_;
  SettingsOverrides overrides_;
  Settings settings_;
  Verification verification_;
  std::size_t next_command_ = 0;
  std::size_t next_checkpoint_ = 0;
};

}  // namespace salvo
