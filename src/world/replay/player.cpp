#include "world/replay/player.hpp"

#include <algorithm>

#include "world/sim/simulation.hpp"

namespace salvo {

ReplayPlayer::ReplayPlayer(std::shared_ptr<const Replay> replay, const SettingsOverrides& overrides)
    : replay_(std::move(replay)),
      overrides_(overrides),
      settings_(overridden(replay_->settings, overrides, replay_->scene)),
      verification_{.has_other_physics = replay_->physics != physics_number,
                    .has_other_settings = overrides != SettingsOverrides{}} {}

const Command* ReplayPlayer::next_command(std::uint64_t tick) {
  const auto& commands = replay_->commands;
  while (next_command_ < commands.size() && commands[next_command_].tick <= tick) {
    const Command& command = commands[next_command_++].command;
    if (!is_overridden(command)) return &command;
  }
  return nullptr;
}

void ReplayPlayer::check(const Simulation& simulation) {
  if (!verification_.is_judged() || verification_.diverged_at ||
      next_checkpoint_ == replay_->checkpoints.size())
    return;
  const Checkpoint& checkpoint = replay_->checkpoints[next_checkpoint_];
  if (checkpoint.tick != simulation.ticks()) return;
  const bool matches = checkpoint.hash == simulation.state_hash();
  if (!matches && checkpoint.tick == replay_->ticks && next_command_ < replay_->commands.size())
    return;
  ++next_checkpoint_;
  if (matches) {
    verification_.matched_through = std::max(verification_.matched_through, checkpoint.tick);
  } else {
    verification_.diverged_at = checkpoint.tick;
  }
}

void ReplayPlayer::rewind() {
  next_command_ = 0;
  next_checkpoint_ = 0;
}

bool ReplayPlayer::is_overridden(const Command& command) const {
  const auto* change = std::get_if<SandboxCommand>(&command);
  return (overrides_.rate_scale && change != nullptr &&
          std::holds_alternative<SetRateScale>(*change)) ||
         (overrides_.pool_size && std::holds_alternative<ResizePool>(command)) ||
         (overrides_.overflow && std::holds_alternative<Overflow>(command)) ||
         (overrides_.strategy && std::holds_alternative<Strategy>(command)) ||
         (overrides_.flight && std::holds_alternative<Flight>(command));
}

}  // namespace salvo
