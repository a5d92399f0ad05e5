#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "game/audio/speaker.hpp"
#include "game/render/effects.hpp"
#include "game/render/shot_paths.hpp"
#include "game/state/retake.hpp"
#include "game/state/rewinder.hpp"
#include "game/state/tick_scheduler.hpp"
#include "lab/session/session.hpp"

namespace salvo {

struct LiveWorldDef {
  std::optional<std::uint64_t> tick_limit = {};
  bool uncapped = false;  ///< One tick a frame, whatever the clock says.
  bool demo = false;      ///< The cannon fires by itself.
  bool sound = false;
  std::size_t history_bytes = default_history_bytes;
};

/// A session run against the clock, forwards or backwards, with the effects and sounds of its
/// ticks. Through a const reference to this, the session is const too.
///
/// A replay is watched in a session of its own, while the one being played waits untouched.
///
/// live_world.cpp runs it forwards, and live_world_travel.cpp has all that concerns the past.
class LiveWorld {
 public:
  using AfterTick = std::function<void()>;

  /// `session` may be one that plays a replay. The tick limit is for it alone.
  LiveWorld(Session& session, const LiveWorldDef& def);

  /// A trigger that is pulled during a pause fires only if it is still down when a tick runs. In
  /// the past, a command is either a Retake's choice, or an act that starts a new future. A second
  /// pass takes none.
  void apply(const Command& command);
  /// Does what is due after this much real time: it rewinds, seeks, or unless paused runs ticks.
  void advance(double elapsed_s, const AfterTick& after_tick);
  /// In place of advance(), for a world that must stand still while its smoke clears.
  void idle(double elapsed_s) {
    scheduler_.show_latest();
    shown_.effects->update(static_cast<float>(elapsed_s));
  }
  /// One tick, paused or not.
  void step(const AfterTick& after_tick);
  /// Keeps the aim and the weapon, since a retry is a small change to the last attempt. Outside a
  /// level, where it costs no ammunition, fire that is held goes on.
  void restart();
  /// Starts another scene, unpaused and at full speed. Precondition: it is not a replay.
  void open(SharedScene scene, const Settings& settings);
  /// Gives a session that has not ticked its effects and its history, so that it can be adopted.
  Effects& equip(Session& session) const;
  /// As open(), for such a session, wherever it has got to. It is moved from.
  void adopt(Session& session, Effects& effects);
  /// As Session::set_seats().
  void set_seats(const Seats& seats) { session_->set_seats(seats); }
  /// In place of any other replay. If it throws, nothing has changed.
  void watch(Replay replay);
  /// Goes on with what was being played, or if nothing was, starts the first replay's scene.
  /// Precondition: is_replay().
  void stop_watching();

  // After either of these, play stands still until the player goes on or acts. A replay goes on as
  // it was.
  void set_rewinding(bool rewinding);
  /// Over the next frames. Play can go no further than it has been.
  void seek(std::uint64_t tick);
  /// Back to the end of the line at once, and on from there at full speed.
  void go_to_present();
  /// Plays on from this moment, and forgets what came after it. A replay takes the place of the
  /// game that was waiting behind it. In the present it does nothing.
  void take_over();
  /// Where a second pass with another pool is to end.
  void set_stretch_end(std::uint64_t tick) { retake_.set_end(tick); }
  /// Once, when a second pass has been played to its end.
  std::optional<TwoPasses> take_finished_passes() { return std::exchange(finished_, {}); }
  /// Goes back to where the latest second pass began, in the line as it was first played. That can
  /// be done until play goes on past the end of the pass.
  void undo_second_pass();

  /// Going on in the past with another pool begins a second pass.
  void set_paused(bool paused);
  /// Pauses, and shows the world as the last tick left it.
  void freeze();
  /// From inside a tick: runs no more of them until play goes on.
  void stand_still() { stands_still_ = true; }
  /// It has been saved, or the player does not want it.
  void forget_sandbox_effort() { sandbox_effort_s_ = 0; }
  void set_speed(double speed) { speed_ = speed; }
  void set_reduced_motion(bool reduced);
  /// Those of the last tick, and backwards while it rewinds.
  void play_sounds(const b2AABB& visible, float volume);
  /// Completes `row`, which has a frame's phases, with the figures of that frame's ticks.
  void finish_row(FrameRow& row);

  [[nodiscard]] const LiveWorldDef& def() const { return def_; }
  [[nodiscard]] const Session& session() const { return *session_; }
  [[nodiscard]] const Simulation& simulation() const { return session_->simulation(); }
  [[nodiscard]] const Timeline& timeline() const { return session_->timeline(); }
  [[nodiscard]] const Effects& effects() const { return *shown_.effects; }
  [[nodiscard]] const ShotPaths& shot_paths() const { return shown_.paths; }
  /// The path to aim by, or null.
  [[nodiscard]] const ShotPath* ghost() const;
  [[nodiscard]] const Retake& retake() const { return retake_; }
  [[nodiscard]] const TickScheduler& scheduler() const { return scheduler_; }
  /// How far through the last tick to draw, 0 to 1.
  [[nodiscard]] float alpha() const {
    if (simulation().is_waiting()) return 1;
    return rewinder_ ? rewinder_->alpha() : scheduler_.alpha();
  }
  [[nodiscard]] bool paused() const { return paused_ || stands_still_; }
  [[nodiscard]] double speed() const { return speed_; }
  [[nodiscard]] const std::optional<Rewinder>& rewinder() const { return rewinder_; }
  [[nodiscard]] std::optional<std::uint64_t> seeking_to() const { return seeking_to_; }
  [[nodiscard]] bool is_travelling() const { return rewinder_ || seeking_to_; }
  /// The stretch that is being played with another pool, if one is.
  [[nodiscard]] std::optional<TickSpan> second_pass() const {
    return second_pass_ ? std::optional(second_pass_->span) : std::nullopt;
  }
  [[nodiscard]] bool is_replay() const { return session_->player() != nullptr; }
  /// Whether anything has been played, and so whether stop_watching() has something to go back to.
  [[nodiscard]] bool has_played() const { return played_ != nullptr; }
  /// Which may be waiting behind a replay. Precondition: has_played().
  [[nodiscard]] const Session& played() const { return *played_; }
  /// The time spent painting, pouring, digging and dropping in that, since it began or was saved.
  [[nodiscard]] double sandbox_effort_s() const { return sandbox_effort_s_; }
  [[nodiscard]] bool at_tick_limit() const;
  /// Whether no more ticks will run: it is at its limit, or with none at the end of its replay.
  [[nodiscard]] bool at_end() const;

 private:
  /// What is drawn of a session besides its world.
  struct Trappings {
    Effects* effects = nullptr;  ///< In the world's arena, so that they rewind with it.
    ShotPaths paths;
  };

  /// What a second pass has taken the place of.
  struct FirstPass {
    Timeline::Bookmark bookmark;
    ShotPaths paths;
    Retake retake;
  };

  void tick(const AfterTick& after_tick);
  void begin_world();
  void enter_scene();
  void let_go_of_everything();

  void apply_in_past(const Command& command);
  void set_off();
  /// For ticks that are played again unseen.
  [[nodiscard]] Timeline::AfterTick effects_of_a_tick();
  void travel(double elapsed_s, const AfterTick& after_tick);
  void seek_for_a_frame(std::uint64_t target, const Timeline::AfterTick& show_again,
                        const AfterTick& after_tick);
  void arrive();
  void stop_travelling();
  void start_new_future();
  void adopt_replay();
  void begin_second_pass();
  void give_second_pass_commands(const TwoPasses& passes);
  void end_second_pass();

  Session& given_;
  Session* played_;                      ///< The given one or `own_played_`, or null.
  Session* session_;                     ///< The one that runs.
  std::unique_ptr<Session> own_played_;  ///< If the given one is a replay.
  std::unique_ptr<Session> own_watched_;
  LiveWorldDef def_;
  std::unique_ptr<Speaker> speaker_;
  Trappings shown_;
  TickScheduler scheduler_;
  bool paused_ = false;
  double speed_ = 1;
  bool reduced_motion_ = false;
  bool trigger_is_held_ = false;
  bool trigger_waits_ = false;  ///< It is held, and the simulation has yet to be told.
  bool is_new_scene_ = false;   ///< Since the last row.
  double sandbox_effort_s_ = 0;

  std::optional<Rewinder> rewinder_;
  std::optional<std::uint64_t> seeking_to_;
  bool has_travelled_ = false;  ///< Since the last row.
  bool stands_still_ = false;   ///< Unlike a pause, this ends when the player acts.
  Retake retake_;
  std::optional<TwoPasses> second_pass_;
  std::size_t second_pass_command_ = 0;  ///< The next to give.
  std::optional<TwoPasses> finished_;
  std::optional<FirstPass> first_pass_;

  // As they were when play was left for a replay.
  Trappings play_shown_;
  bool play_paused_ = false;
  double play_speed_ = 1;
};

}  // namespace salvo
