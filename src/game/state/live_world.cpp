#include "game/state/live_world.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "game/audio/cues.hpp"
#include "game/ui/game_status.hpp"
#include "world/replay/demo.hpp"

namespace salvo {
namespace {

/// What a drop, or the start of a stroke or a pour, counts for.
constexpr double effort_of_a_mark_s = 1;

bool makes_a_mark(const Command& command) {
  const auto* sandbox = std::get_if<SandboxCommand>(&command);
  const auto* hand = std::get_if<UseHand>(sandbox);
  return std::get_if<Pour>(sandbox) != nullptr || (hand != nullptr && leaves_a_mark(hand->action));
}

}  // namespace

LiveWorld::LiveWorld(Session& session, const LiveWorldDef& def)
    : given_(session),
      played_(session.player() == nullptr ? &session : nullptr),
      session_(&session),
      def_(def),
      speaker_(def.sound ? std::make_unique<Speaker>() : nullptr) {
  session_->keep_replay();
  begin_world();
}

Effects& LiveWorld::equip(Session& session) const {
  auto& effects = session.world()->add_companion<Effects>();
  effects.set_reduced_motion(reduced_motion_);
  session.travel([&](Timeline& timeline) { timeline.keep_history(def_.history_bytes); });
  return effects;
}

void LiveWorld::begin_world() {
  shown_.effects = &equip(*session_);
  shown_.paths.clear();
  if (played_ == session_) sandbox_effort_s_ = 0;
  if (played_ == nullptr || played_ == session_) return;
  // The game that waits behind a replay shares the cap with it.
  played_->travel([&](Timeline& timeline) { timeline.set_history_budget(def_.history_bytes / 2); });
  const std::size_t taken = std::min(played_->timeline().history().bytes(), def_.history_bytes / 2);
  session_->travel(
      [&](Timeline& timeline) { timeline.set_history_budget(def_.history_bytes - taken); });
}

void LiveWorld::apply(const Command& command) {
  if (is_replay() || second_pass_) return;
  if (timeline().is_in_past()) return apply_in_past(command);
  if (Retake::is_an_act(command)) {
    if (rewinder_) return;  // It is about to leave the present, where this would stay held.
    stands_still_ = false;
    seeking_to_.reset();
  }
  if (const auto* trigger = std::get_if<Trigger>(&command)) {
    if (trigger->down && speed_ == fast_forward_speed) speed_ = 1;  // The wait is over.
    trigger_is_held_ = trigger->down;
    trigger_waits_ = trigger->down && paused();
    if (trigger_waits_) return;
  }
  if (makes_a_mark(command)) sandbox_effort_s_ += effort_of_a_mark_s;
  session_->apply(command);
}

void LiveWorld::let_go_of_everything() {
  trigger_is_held_ = trigger_waits_ = false;
  if (simulation().cannon().is_trigger_down()) session_->apply(Trigger{false});
  if (simulation().hand().grip() != nullptr || simulation().paintbrush().is_down())
    session_->apply(UseHand{HandAction::let_go, {0, 0}});
  for (const KeyPair keys : {KeyPair::a_d, KeyPair::z_x, KeyPair::i_k}) {
    if (simulation().switches().held(keys) != 0) session_->apply(Drive{keys, 0});
  }
}

void LiveWorld::set_paused(bool paused) {
  if (!paused && timeline().is_in_past() && retake_.changes_the_pool()) begin_second_pass();
  paused_ = paused;
  // A key that is still held leaves the world standing when it is let go.
  stands_still_ = stands_still_ && rewinder_.has_value();
}

void LiveWorld::set_reduced_motion(bool reduced) {
  reduced_motion_ = reduced;
  shown_.effects->set_reduced_motion(reduced);
}

void LiveWorld::advance(double elapsed_s, const AfterTick& after_tick) {
  if (is_travelling()) return travel(elapsed_s, after_tick);
  if (!is_replay() && !timeline().is_in_past() && simulation().paintbrush().is_down())
    sandbox_effort_s_ += elapsed_s;
  if (paused()) return;
  if (def_.uncapped) {
    step(after_tick);
    return;
  }
  const double game_s = scheduler_.advance(elapsed_s, speed_, [&] {
    if (!stands_still_) tick(after_tick);
  });
  shown_.effects->update(static_cast<float>(game_s));
}

void LiveWorld::step(const AfterTick& after_tick) {
  if (is_travelling()) return;
  tick(after_tick);
  shown_.effects->update(tick_s);
  scheduler_.show_latest();
}

void LiveWorld::tick(const AfterTick& after_tick) {
  if (at_end()) return;
  const bool is_new = !timeline().is_in_past();
  if (second_pass_) {
    give_second_pass_commands(*second_pass_);
  } else if (def_.demo && is_new) {
    for (const Command& command : demo_commands(simulation(), simulation().ticks()))
      session_->apply(command);
  }
  if (!second_pass_) first_pass_.reset();
  if (std::exchange(trigger_waits_, false)) session_->apply(Trigger{true});
  session_->tick();
  shown_.effects->observe(simulation());
  if (is_new) shown_.paths.observe(simulation());
  session_->travel([](Timeline& timeline) { timeline.keep_moment(); });
  after_tick();

  if (second_pass_ && timeline().now() == second_pass_->span.end) end_second_pass();
  if (is_new || is_replay()) return;
  retake_.forget_pool();  // This is play as it was.
  arrive();
  if (!timeline().is_in_past()) speed_ = std::min(speed_, 1.0);  // The player is needed again.
}

void LiveWorld::restart() {
  const Cannon& cannon = simulation().cannon();
  const std::array<Command, 2> as_before{
      Aim{cannon.target()}, SelectWeapon{static_cast<std::uint8_t>(cannon.selected())}};
  stop_travelling();
  session_->restart();
  begin_world();
  for (const Command& command : as_before) session_->apply(command);
  trigger_waits_ = trigger_is_held_ && simulation().level() == nullptr;
  if (speed_ == fast_forward_speed) speed_ = 1;
}

void LiveWorld::enter_scene() {
  stop_travelling();
  trigger_is_held_ = trigger_waits_ = false;
  is_new_scene_ = true;
}

void LiveWorld::open(SharedScene scene, const Settings& settings) {
  session_->open(std::move(scene), settings);
  begin_world();
  enter_scene();
  paused_ = false;
  speed_ = 1;
}

void LiveWorld::adopt(Session& session, Effects& effects) {
  FrameRow unshown;  // Its ticks so far were no frame's.
  session.fill_in(unshown);
  *session_ = std::move(session);
  sandbox_effort_s_ = 0;
  shown_.effects = &effects;
  shown_.paths.clear();
  enter_scene();
  scheduler_.show_latest();
  paused_ = false;
  speed_ = 1;
}

void LiveWorld::watch(Replay replay) {
  auto watched =
      std::make_unique<Session>(ReplayPlayer(std::make_shared<const Replay>(std::move(replay)), {}),
                                0, Threads(simulation().thread_count()));
  watched->keep_replay();
  if (!is_replay()) {
    if (second_pass_) undo_second_pass();
    // The release would go to the replay.
    if (!timeline().is_in_past()) let_go_of_everything();
    std::swap(shown_, play_shown_);
    play_paused_ = paused();
    play_speed_ = speed_;
  }
  own_watched_ = std::move(watched);
  session_ = own_watched_.get();
  begin_world();
  enter_scene();
  paused_ = false;
  speed_ = 1;
}

void LiveWorld::stop_watching() {
  if (played_ == nullptr) {
    own_played_ = std::make_unique<Session>(given_.shared_scene(), given_.player()->settings(), 0,
                                            Threads(simulation().thread_count()));
    own_played_->keep_replay();
    session_ = played_ = own_played_.get();
    begin_world();
  } else {
    session_ = played_;
    std::swap(shown_, play_shown_);
    session_->travel([&](Timeline& timeline) {
      timeline.undo_trials();
      timeline.set_history_budget(def_.history_bytes);
    });
  }
  own_watched_.reset();
  enter_scene();
  scheduler_.show_latest();
  paused_ = play_paused_;
  speed_ = play_speed_;
  arrive();
}

void LiveWorld::freeze() {
  paused_ = true;
  scheduler_.show_latest();
}

void LiveWorld::play_sounds(const b2AABB& visible, float volume) {
  if (!speaker_ || seeking_to_ || (speed_ == fast_forward_speed && !rewinder_)) return;
  speaker_->play(cues_of(simulation()), visible, volume,
                 rewinder_ ? Speaker::Direction::backwards : Speaker::Direction::forwards);
}

void LiveWorld::finish_row(FrameRow& row) {
  session_->fill_in(row);
  row.new_scene = std::exchange(is_new_scene_, false) ? 1 : 0;
  row.rewound = std::exchange(has_travelled_, false) ? 1 : 0;
  // The input phase was timed with its ticks and its history in it. The rest of it went on requests
  // and effects. In a browser a key can also run a tick between frames.
  const double inside_ms = row.sim_ms + row.history_ms;
  row.wait_ms -= std::clamp(inside_ms - row.input_ms, 0.0, row.wait_ms);
  row.input_ms = std::max(row.input_ms - inside_ms, 0.0);
  row.work_ms = row.input_ms + inside_ms + row.render_ms + row.ui_ms;
  row.skipped_ms = 1000 * scheduler_.take_skipped_s();
  if (row.counts()) session_->note_frame(row.frame_ms);
}

bool LiveWorld::at_tick_limit() const {
  return def_.tick_limit && given_.simulation().ticks() >= *def_.tick_limit;
}

bool LiveWorld::at_end() const {
  if (def_.tick_limit && session_ == &given_) return at_tick_limit();
  return is_replay() && simulation().ticks() >= session_->player()->replay().ticks;
}

}  // namespace salvo
