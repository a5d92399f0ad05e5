#include "game/state/live_world.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "game/audio/cues.hpp"
#include "world/replay/demo.hpp"

namespace salvo {

LiveWorld::LiveWorld(Session& session, const LiveWorldDef& def)
    : given_(session),
      played_(session.player() == nullptr ? &session : nullptr),
      session_(&session),
      def_(def),
      speaker_(def.sound ? std::make_unique<Speaker>() : nullptr) {
  session_->keep_replay();
}

void LiveWorld::apply(const Command& command) {
  if (const auto* trigger = std::get_if<Trigger>(&command)) {
    trigger_is_held_ = trigger->down;
    trigger_waits_ = trigger->down && paused_;
    if (trigger_waits_) return;
  }
  session_->apply(command);
}

void LiveWorld::advance(double elapsed_s, const AfterTick& after_tick) {
  if (paused_) return;
  if (def_.uncapped) {
    step(after_tick);
    return;
  }
  const double game_s = scheduler_.advance(elapsed_s, speed_, [&] { tick(after_tick); });
  effects_.update(static_cast<float>(game_s));
}

void LiveWorld::step(const AfterTick& after_tick) {
  tick(after_tick);
  effects_.update(tick_s);
  scheduler_.show_latest();
}

bool LiveWorld::fast_forward(std::uint64_t target_tick, const AfterTick& after_tick) {
  const auto arrived = [&] { return simulation().ticks() >= target_tick || at_end(); };
  scheduler_.fast_forward([&] {
    if (arrived()) return false;
    step(after_tick);
    return true;
  });
  return arrived();
}

void LiveWorld::tick(const AfterTick& after_tick) {
  if (at_end()) return;
  if (def_.demo) {
    for (const Command& command : demo_commands(simulation(), simulation().ticks()))
      session_->apply(command);
  }
  if (std::exchange(trigger_waits_, false)) session_->apply(Trigger{true});
  session_->tick();
  effects_.observe(simulation());
  after_tick();
}

void LiveWorld::restart() {
  const Cannon& cannon = simulation().cannon();
  const std::array<Command, 2> as_before{
      Aim{cannon.target()}, SelectWeapon{static_cast<std::uint8_t>(cannon.selected())}};
  session_->restart();
  for (const Command& command : as_before) session_->apply(command);
  trigger_waits_ = trigger_is_held_ && simulation().level() == nullptr;
  effects_.clear();
}

void LiveWorld::enter_scene() {
  effects_.clear();
  trigger_is_held_ = trigger_waits_ = false;
  is_new_scene_ = true;
}

void LiveWorld::open(SharedScene scene, const Settings& settings) {
  session_->open(std::move(scene), settings);
  enter_scene();
  paused_ = false;
  speed_ = 1;
}

void LiveWorld::watch(Replay replay) {
  auto watched =
      std::make_unique<Session>(ReplayPlayer(std::make_shared<const Replay>(std::move(replay)), {}),
                                0, Threads(simulation().thread_count()));
  watched->keep_replay();
  if (!is_replay()) {
    // The release would go to the replay.
    apply(Trigger{false});
    if (simulation().hand().grip() != nullptr || simulation().is_pouring())
      apply(UseHand{HandAction::let_go, {0, 0}});
    play_paused_ = paused_;
    play_speed_ = speed_;
  }
  own_watched_ = std::move(watched);
  session_ = own_watched_.get();
  enter_scene();
  paused_ = false;
  speed_ = 1;
}

void LiveWorld::stop_watching() {
  if (played_ == nullptr) {
    own_played_ = std::make_unique<Session>(given_.shared_scene(), given_.player()->settings(), 0,
                                            Threads(simulation().thread_count()));
    own_played_->keep_replay();
    played_ = own_played_.get();
  }
  session_ = played_;
  own_watched_.reset();
  enter_scene();
  scheduler_.show_latest();
  paused_ = play_paused_;
  speed_ = play_speed_;
}

void LiveWorld::freeze() {
  paused_ = true;
  scheduler_.show_latest();
}

void LiveWorld::play_sounds(const b2AABB& visible, float volume) {
  if (speaker_) speaker_->play(cues_of(simulation()), visible, volume);
}

void LiveWorld::finish_row(FrameRow& row) {
  session_->fill_in(row);
  row.new_scene = std::exchange(is_new_scene_, false) ? 1 : 0;
  // The input phase was timed with its ticks in it. The rest of it went on requests and effects.
  // In a browser a key can also run one between frames.
  const double ticked_between_ms = std::clamp(row.sim_ms - row.input_ms, 0.0, row.wait_ms);
  row.wait_ms -= ticked_between_ms;
  row.input_ms = std::max(row.input_ms - row.sim_ms, 0.0);
  row.work_ms = row.input_ms + row.sim_ms + row.render_ms + row.ui_ms;
  row.skipped_ms = 1000 * scheduler_.take_skipped_s();
  if (row.throttled == 0) session_->note_frame(row.frame_ms);
}

bool LiveWorld::at_tick_limit() const {
  return def_.tick_limit && given_.simulation().ticks() >= *def_.tick_limit;
}

bool LiveWorld::at_end() const {
  if (def_.tick_limit && session_ == &given_) return at_tick_limit();
  return is_replay() && simulation().ticks() >= session_->player()->replay().ticks;
}

}  // namespace salvo
