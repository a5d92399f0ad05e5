#include "lab/session/link_playback.hpp"

#include "support/errors.hpp"
#include "world/duel/battlefield.hpp"

namespace salvo {

LinkPlayback::LinkPlayback(PlayLink link, Threads threads) : link_(std::move(link)) {
  if (const auto* match = std::get_if<MatchLink>(&link_.play)) {
    const Scene scene = make_battlefield(match->seed);
    session_ = std::make_unique<Session>(scene, battlefield_settings(scene, match->seed), 0,
                                         std::move(threads));
    script_.emplace(*match, session_->simulation());
  } else {
    session_ = std::make_unique<Session>(ReplayPlayer(std::get<AttemptLink>(link_.play).replay, {}),
                                         0, std::move(threads));
  }
  session_->keep_replay();
}

void LinkPlayback::step() {
  if (!is_done()) script_ ? step_match(*script_) : step_attempt();
}

void LinkPlayback::step_match(MatchScript& script) {
  const Simulation& simulation = session_->simulation();
  for (const Command& command : script.commands(simulation)) session_->apply(command);
  script.check(simulation);
  if (script.is_done()) return;
  session_->tick();
  // If the session has a history, the last shot can then be shown again without a long seek.
  if (script.turns_left() <= 2)
    session_->travel([](Timeline& timeline) { timeline.keep_moment(); });
  script.check(simulation);
}

void LinkPlayback::step_attempt() {
  session_->tick();
  if (!is_done()) return;
  if (session_->player()->verification().matched_through != session_->simulation().ticks()) {
    throw InputError(
        "The link does not play out here as it says. It has been altered, or was made by another "
        "build.");
  }
  if (session_->simulation().level()->outcome() == Outcome::playing)
    throw InputError("The link breaks the rules: its attempt stops before the level is decided.");
}

void LinkPlayback::run_to_end() {
  while (!is_done()) step();
  const Duel* duel = session_->simulation().duel();
  while (duel != nullptr && duel->phase() != Duel::Phase::aiming &&
         duel->phase() != Duel::Phase::over)
    session_->tick();
}

bool LinkPlayback::is_done() const {
  return script_ ? script_->is_done()
                 : session_->simulation().ticks() >= session_->player()->replay().ticks;
}

float LinkPlayback::progress() const {
  if (script_) return script_->progress();
  return static_cast<float>(session_->simulation().ticks()) /
         static_cast<float>(session_->player()->replay().ticks);
}

}  // namespace salvo
