#pragma once

#include <memory>
#include <optional>

#include "lab/session/session.hpp"
#include "world/links/match_script.hpp"

namespace salvo {

/// Plays what a link holds, as fast as it goes and in a session of its own, to see that it is true.
/// Its functions throw InputError, with a sentence for the player, once they find that it is not.
class LinkPlayback {
 public:
  LinkPlayback(PlayLink link, Threads threads);

  /// Runs at most one tick. A match stops as its last shot is fired, and an attempt at its end.
  void step();
  /// Steps until it is done, and lets a match's last shot land.
  void run_to_end();

  [[nodiscard]] bool is_done() const;
  /// From 0 to 1.
  [[nodiscard]] float progress() const;
  [[nodiscard]] const PlayLink& link() const { return link_; }
  /// It keeps a replay.
  [[nodiscard]] Session& session() { return *session_; }
  [[nodiscard]] const Session& session() const { return *session_; }

 private:
  void step_match(MatchScript& script);
  void step_attempt();

  PlayLink link_;
  std::unique_ptr<Session> session_;
  std::optional<MatchScript> script_;
};

}  // namespace salvo
