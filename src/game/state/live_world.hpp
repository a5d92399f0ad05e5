#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "game/audio/speaker.hpp"
#include "game/render/effects.hpp"
#include "game/state/tick_scheduler.hpp"
#include "lab/session/session.hpp"

namespace salvo {

struct LiveWorldDef {
  std::optional<std::uint64_t> tick_limit = {};
  bool uncapped = false;  ///< One tick a frame, whatever the clock says.
  bool demo = false;      ///< The cannon fires by itself.
  bool sound = false;
};

/// A session run against the clock, with the effects and sounds of its ticks. Through a const
/// reference to this, the session is const too.
///
/// A replay is watched in a session of its own, while the one being played waits untouched.
class LiveWorld {
 public:
  using AfterTick = std::function<void()>;

  /// `session` may be one that plays a replay. The tick limit is for it alone.
  LiveWorld(Session& session, const LiveWorldDef& def);

  /// A trigger that is pulled during a pause fires only if it is still down when a tick runs.
  void apply(const Command& command);
  /// Runs the ticks that are due after this much real time, unless it is paused.
  void advance(double elapsed_s, const AfterTick& after_tick);
  /// One tick, paused or not.
  void step(const AfterTick& after_tick);
  /// Runs toward `target_tick` for as long as a frame allows. True once it can get no nearer.
  bool fast_forward(std::uint64_t target_tick, const AfterTick& after_tick);
  /// Keeps the aim and the weapon, since a retry is a small change to the last attempt. Outside a
  /// level, where it costs no ammunition, fire that is held goes on.
  void restart();
  /// Starts another scene, unpaused and at full speed. Precondition: it is not a replay.
  void open(SharedScene scene, const Settings& settings);
  /// In place of any other replay. If it throws, nothing has changed.
  void watch(Replay replay);
  /// Goes on with what was being played, or if nothing was, starts the first replay's scene.
  /// Precondition: is_replay().
  void stop_watching();

  void set_paused(bool paused) { paused_ = paused; }
  /// Pauses, and shows the world as the last tick left it.
  void freeze();
  void set_speed(double speed) { speed_ = speed; }
  void set_reduced_motion(bool reduced) { effects_.set_reduced_motion(reduced); }
  /// Those of the last tick.
  void play_sounds(const b2AABB& visible, float volume);
  /// Completes `row`, which has a frame's phases, with the figures of that frame's ticks.
  void finish_row(FrameRow& row);

  [[nodiscard]] const LiveWorldDef& def() const { return def_; }
  [[nodiscard]] const Session& session() const { return *session_; }
  [[nodiscard]] const Simulation& simulation() const { return session_->simulation(); }
  [[nodiscard]] const Effects& effects() const { return effects_; }
  [[nodiscard]] const TickScheduler& scheduler() const { return scheduler_; }
  [[nodiscard]] bool paused() const { return paused_; }
  [[nodiscard]] double speed() const { return speed_; }
  [[nodiscard]] bool is_replay() const { return session_->player() != nullptr; }
  /// Whether anything has been played, and so whether stop_watching() has something to go back to.
  [[nodiscard]] bool has_played() const { return played_ != nullptr; }
  [[nodiscard]] bool at_tick_limit() const;
  /// Whether no more ticks will run: it is at its limit, or with none at the end of its replay.
  [[nodiscard]] bool at_end() const;

 private:
  void tick(const AfterTick& after_tick);
  void enter_scene();

  Session& given_;
  Session* played_;                      ///< The given one or `own_played_`, or null.
  Session* session_;                     ///< The one that runs.
  std::unique_ptr<Session> own_played_;  ///< If the given one is a replay.
  std::unique_ptr<Session> own_watched_;
  LiveWorldDef def_;
  std::unique_ptr<Speaker> speaker_;
  Effects effects_;
  TickScheduler scheduler_;
  bool paused_ = false;
  double speed_ = 1;
  bool trigger_is_held_ = false;
  bool trigger_waits_ = false;  ///< It is held, and the simulation has yet to be told.
  bool is_new_scene_ = false;   ///< Since the last row.
  // As they were when play was left for a replay.
  bool play_paused_ = false;
  double play_speed_ = 1;
};

}  // namespace salvo
