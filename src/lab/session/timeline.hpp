#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "lab/session/metered_world.hpp"
#include "lab/session/play_history.hpp"
#include "world/history/history.hpp"
#include "world/replay/replay.hpp"

namespace salvo {

/// All that has been played in a world, and the ways to move that world along it.
///
/// The world is at the *end* of the line, where commands are added, or in its *past*, where ticks
/// take the commands that were given then.
class Timeline {
 public:
  /// For whatever else snapshots hold, such as effects. It is called after each tick played again.
  using AfterTick = std::function<void()>;

  /// A copy of the line, to go back to after a cut.
  struct Bookmark {
    Snapshot start;  ///< Of tick 0, if the history is on.
    Snapshot moment;
    Replay line;
    PlayHistory play;
    std::uint64_t hash_at_end;
  };

  /// Precondition: `world` has not ticked, nor been given a command.
  explicit Timeline(std::shared_ptr<MeteredWorld> world);

  /// At the end. Gives the world a command, and adds it to the line.
  void add(const Command& command);
  /// In the past, call it before each tick of play.
  void give_due_commands();
  /// Call after each tick of play.
  void note_tick(double tick_ms);

  /// Starts to keep snapshots, without which there is no way back. Precondition: no tick has run.
  void keep_history(std::size_t cap_bytes);
  /// Call after each tick of play, once all that snapshots hold has seen it.
  void keep_moment() { history_.keep(now()); }
  void set_history_budget(std::size_t bytes) { history_.set_budget(bytes, now()); }

  /// Goes straight to any tick up to end(). False if it needs more time, and is on its way.
  /// Precondition: the tick is ahead, or the history is on.
  bool seek(std::uint64_t tick, double budget_ms, const AfterTick& after);
  /// For going backwards frame by frame, to multiples of `stride`, a power of two. It plays earlier
  /// ticks a few at a time and keeps them, so that each frame costs about as many ticks as it goes
  /// back. False if it needs more time, and has gone only as far as it could. Precondition: the
  /// history is on.
  bool step_back(std::uint64_t tick, std::uint64_t stride, double budget_ms,
                 const AfterTick& after);

  /// In the past. Shows the effect of a command, such as an aim, until the world next moves.
  void try_out(const Command& command);
  void undo_trials();
  /// In the past. It has this moment without what has been tried out.
  [[nodiscard]] Bookmark bookmark();
  /// Precondition: the line has not been cut any earlier since.
  void go_back_to(const Bookmark& bookmark);
  /// Makes this moment the end, and forgets what came after it.
  void cut();

  [[nodiscard]] std::uint64_t now() const { return world_->simulation().ticks(); }
  [[nodiscard]] std::uint64_t end() const { return line_.ticks; }
  [[nodiscard]] bool is_in_past() const { return now() < end(); }
  [[nodiscard]] bool has_trials() const { return has_trials_; }
  /// The whole line, wherever the world is, but without its scene.
  [[nodiscard]] Replay replay() const;
  [[nodiscard]] std::span<const StampedCommand> commands() const { return line_.commands; }
  [[nodiscard]] const PlayHistory& play() const { return play_; }
  [[nodiscard]] const History& history() const { return history_; }

 private:
  /// Ticks to be played again from a snapshot, for the sake of one at their end.
  struct Errand {
    std::uint64_t from;
    std::uint64_t to;
    bool may_stop_short;
  };

  [[nodiscard]] std::optional<Errand> errand_before(std::uint64_t tick, std::uint64_t stride) const;
  void play_again(const AfterTick& after);
  void forget_later_snapshots();
  void depart();
  void arrive();

  std::shared_ptr<MeteredWorld> world_;
  Replay line_;
  PlayHistory play_;
  History history_;
  std::uint64_t hash_at_end_ = 0;  ///< As the world left it.
  bool has_trials_ = false;
};

}  // namespace salvo
