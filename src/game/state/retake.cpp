#include "game/state/retake.hpp"

#include <algorithm>
#include <memory>

#include "support/overloaded.hpp"

namespace salvo {

bool Retake::is_an_act(const Command& command) {
  if (const auto* trigger = std::get_if<Trigger>(&command)) return trigger->down;
  if (const auto* drive = std::get_if<Drive>(&command)) return drive->direction != 0;
  const auto* change = std::get_if<SandboxCommand>(&command);
  const auto* use = std::get_if<UseHand>(change);
  if (use == nullptr) return change != nullptr;
  return use->action != HandAction::drag && use->action != HandAction::let_go;
}

void Retake::choose(const Command& command) {
  std::visit(Overloaded{
                 [&](Aim aim) { aim_ = aim; },
                 [&](SelectWeapon weapon) { weapon_ = weapon; },
                 [&](ResizePool resize) { pool_.pool_size = resize.size; },
                 [&](Overflow overflow) { pool_.overflow = overflow; },
                 [&](Strategy strategy) { pool_.strategy = strategy; },
                 [&](Flight flight) { pool_.flight = flight; },
                 [](const auto& /*other*/) {},
             },
             command);
  // To choose what it was is to choose nothing, whatever it is at other moments.
  if (pool_.pool_size == pool_then_.pool_size) pool_.pool_size.reset();
  if (pool_.overflow == pool_then_.overflow) pool_.overflow.reset();
  if (pool_.strategy == pool_then_.strategy) pool_.strategy.reset();
  if (pool_.flight == pool_then_.flight) pool_.flight.reset();
}

void Retake::arrive(Session& session) {
  if (session.timeline().has_trials()) return;  // It has not moved after all.
  weapon_.reset();
  pool_then_ = session.simulation().settings();
  pool_then_.pool_size = session.simulation().pool().def().size;  // As the overlay shows it.
  if (!changes_the_pool() || !session.timeline().is_in_past()) return;
  session.travel([&](Timeline& timeline) {
    for (const Command& change : pool_changes()) timeline.try_out(change);
  });
}

void Retake::clear() {
  aim_.reset();
  weapon_.reset();
  pool_ = {};
  end_.reset();
}

Settings Retake::chosen_pool() const {
  Settings chosen = pool_then_;
  chosen.strategy = pool_.strategy.value_or(chosen.strategy);
  chosen.flight = pool_.flight.value_or(chosen.flight);
  chosen.overflow = pool_.overflow.value_or(chosen.overflow);
  chosen.pool_size =
      std::min(pool_.pool_size.value_or(chosen.pool_size), pool_size_limit(chosen.strategy));
  return chosen;
}

std::vector<Command> Retake::pool_changes() const {
  const Settings chosen = chosen_pool();
  std::vector<Command> changes;
  if (chosen.strategy != pool_then_.strategy) changes.emplace_back(chosen.strategy);
  if (chosen.flight != pool_then_.flight) changes.emplace_back(chosen.flight);
  if (chosen.overflow != pool_then_.overflow) changes.emplace_back(chosen.overflow);
  if (chosen.pool_size != pool_then_.pool_size) changes.emplace_back(ResizePool{chosen.pool_size});
  return changes;
}

std::vector<Command> Retake::choices() const {
  std::vector<Command> choices = pool_changes();
  if (weapon_) choices.emplace_back(*weapon_);
  if (aim_) choices.emplace_back(*aim_);
  return choices;
}

TickSpan Retake::stretch(const Timeline& timeline) const {
  constexpr std::uint64_t fewest_ticks = ticks_per_second / 2;
  const std::uint64_t end = end_ > timeline.now() ? *end_ : timeline.end();
  return {timeline.now(), std::min(std::max(end, timeline.now() + fewest_ticks), timeline.end())};
}

bool Retake::pool_changed_later(const Session& session) const {
  const TickSpan span = stretch(session.timeline());
  const std::span<const StampedCommand> commands = session.timeline().commands();
  for (auto later = std::ranges::lower_bound(commands, span.begin, {}, &StampedCommand::tick);
       later != commands.end() && later->tick < span.end; ++later) {
    if (changes_pool(later->command)) return true;
  }
  return false;
}

TwoPasses Retake::two_passes(const Session& session, const Snapshot& start) const {
  TwoPasses passes{
      .world = session.world(), .start = start, .span = stretch(session.timeline()), .lines = {}};
  const auto played = std::make_shared<const Replay>(session.replay());
  passes.lines = {played,
                  std::make_shared<const Replay>(with_other_pool(
                      *played, passes.world->commands_given(), passes.span, pool_changes()))};
  return passes;
}

}  // namespace salvo
