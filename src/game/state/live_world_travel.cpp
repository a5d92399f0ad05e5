// LiveWorld in the past: going there, standing in it, and starting a new future from it.
#include <algorithm>
#include <utility>

#include "game/state/live_world.hpp"

namespace salvo {
namespace {

/// Longer than a frame's ticks may take, so that a drag along the timeline seldom shows a tick on
/// the way to the one asked for.
constexpr double seek_budget_ms = 50;

}  // namespace

void LiveWorld::set_rewinding(bool rewinding) {
  if (rewinding && !rewinder_ && timeline().history().is_on()) {
    set_off();
    seeking_to_.reset();
    rewinder_.emplace(timeline().now());
  } else if (!rewinding && rewinder_) {
    const bool has_moved = timeline().now() != rewinder_->start();
    rewinder_.reset();
    if (!has_moved && timeline().now() > 0) seek(timeline().now() - 1);  // A tap is one tick.
  }
}

void LiveWorld::seek(std::uint64_t tick) {
  if (!is_replay() && !timeline().history().is_on()) return;
  set_off();
  rewinder_.reset();
  seeking_to_ = std::min(tick, is_replay() ? session_->player()->replay().ticks : timeline().end());
}

void LiveWorld::go_to_present() {
  stop_travelling();
  while (timeline().is_in_past()) seek_for_a_frame(timeline().end(), effects_of_a_tick(), [] {});
  paused_ = false;
  speed_ = 1;
}

Timeline::AfterTick LiveWorld::effects_of_a_tick() {
  return [this] {
    shown_.effects->set_reduced_motion(reduced_motion_);
    shown_.effects->update(tick_s);
    shown_.effects->observe(simulation());
  };
}

void LiveWorld::set_off() {
  if (second_pass_) undo_second_pass();
  first_pass_.reset();
  scheduler_.show_latest();
  if (speaker_ && !is_travelling()) speaker_->hush();
  if (is_replay()) return;
  // Or a key that is let go in the past would still be down at the end of the line.
  if (!timeline().is_in_past()) let_go_of_everything();
  stands_still_ = true;
  speed_ = std::min(speed_, 1.0);
}

void LiveWorld::travel(double elapsed_s, const AfterTick& after_tick) {
  has_travelled_ = true;
  const std::uint64_t before = timeline().now();
  const Timeline::AfterTick show_again = effects_of_a_tick();
  if (seeking_to_) {
    seek_for_a_frame(*seeking_to_, show_again, after_tick);
  } else {
    session_->travel([&](Timeline& timeline) {
      rewinder_->advance(timeline, def_.uncapped ? 1.0 / ticks_per_second : elapsed_s,
                         std::min(speed_, 1.0), show_again);
    });
    if (timeline().now() != before) after_tick();
  }
  shown_.effects->set_reduced_motion(reduced_motion_);
  arrive();
}

void LiveWorld::seek_for_a_frame(std::uint64_t target, const Timeline::AfterTick& show_again,
                                 const AfterTick& after_tick) {
  if (target < timeline().now() && !timeline().history().is_on()) {
    session_->restart();  // A replay that is too large for a history.
    begin_world();
  }
  bool is_there = false;
  session_->travel([&](Timeline& timeline) {
    is_there = timeline.seek(std::min(target, timeline.end()), seek_budget_ms, show_again);
  });
  if (!is_there) return;
  // The part of a replay that has not been seen yet.
  const auto has_arrived = [&] { return timeline().now() >= target || at_end(); };
  scheduler_.run_for_a_frame([&] {
    if (has_arrived()) return false;
    tick(after_tick);
    shown_.effects->update(tick_s);
    return true;
  });
  if (has_arrived()) seeking_to_.reset();
}

void LiveWorld::arrive() {
  if (is_replay()) return;
  retake_.arrive(*session_);
  if (timeline().is_in_past()) return;
  for (const Command& choice : retake_.choices()) session_->apply(choice);
  retake_.clear();
}

void LiveWorld::stop_travelling() {
  rewinder_.reset();
  seeking_to_.reset();
  stands_still_ = false;
  retake_.clear();
  second_pass_.reset();
  finished_.reset();
  first_pass_.reset();
}

void LiveWorld::apply_in_past(const Command& command) {
  if (Retake::is_an_act(command)) {
    if (rewinder_ && std::holds_alternative<Drive>(command))
      return;  // It may have been held all along.
    take_over();
    apply(command);
    return;
  }
  const bool is_aim = std::holds_alternative<Aim>(command);
  if (!is_aim && !std::holds_alternative<SelectWeapon>(command) && !changes_pool(command)) return;
  if (changes_pool(command) && simulation().pool_is_fixed()) return;
  retake_.choose(command);
  // While the world moves, the cannon is seen as it was. Any other choice stops it.
  if (is_travelling() || (is_aim && !paused())) return;
  stands_still_ = true;
  scheduler_.show_latest();
  session_->travel([&](Timeline& timeline) { timeline.try_out(command); });
}

void LiveWorld::take_over() {
  if (!is_replay() && !timeline().is_in_past() && !second_pass_) return;
  const std::vector<Command> choices = retake_.choices();
  stop_travelling();
  paused_ = false;
  if (is_replay()) adopt_replay();
  start_new_future();
  let_go_of_everything();
  for (const Command& choice : choices) session_->apply(choice);
}

void LiveWorld::start_new_future() {
  session_->take_over();
  shown_.effects->set_reduced_motion(reduced_motion_);
  shown_.paths.forget_after(timeline().now());
  if (simulation().level() != nullptr) session_->apply(Rewound{});
}

void LiveWorld::adopt_replay() {
  sandbox_effort_s_ = 0;
  speed_ = 1;
  if (session_ != &given_ && played_ != nullptr) {
    *played_ = std::move(*session_);  // Whoever gave that session goes on reading it.
    own_watched_.reset();
  } else {
    played_ = session_;
    own_played_ = std::move(own_watched_);
  }
  session_ = played_;
  session_->travel([&](Timeline& timeline) { timeline.set_history_budget(def_.history_bytes); });
}

void LiveWorld::begin_second_pass() {
  FirstPass first{.bookmark = {}, .paths = shown_.paths, .retake = retake_};
  session_->travel([&](Timeline& timeline) { first.bookmark = timeline.bookmark(); });
  TwoPasses passes = retake_.two_passes(*session_, first.bookmark.moment);
  stop_travelling();
  first_pass_ = std::move(first);
  second_pass_command_ = passes.world->commands_given();
  second_pass_ = std::move(passes);
  start_new_future();
}

void LiveWorld::undo_second_pass() {
  if (!first_pass_) return;
  const FirstPass first = *std::exchange(first_pass_, std::nullopt);
  stop_travelling();
  session_->travel([&](Timeline& timeline) { timeline.go_back_to(first.bookmark); });
  shown_.paths = first.paths;
  retake_ = first.retake;
  stands_still_ = true;
  scheduler_.show_latest();
  arrive();
}

void LiveWorld::give_second_pass_commands(const TwoPasses& passes) {
  const std::vector<StampedCommand>& commands = passes.lines.back()->commands;
  for (std::size_t& next = second_pass_command_;
       next < commands.size() && commands[next].tick <= timeline().now(); ++next)
    session_->apply(commands[next].command);
}

void LiveWorld::end_second_pass() {
  finished_ = std::exchange(second_pass_, std::nullopt);
  let_go_of_everything();
  stands_still_ = true;
  speed_ = std::min(speed_, 1.0);
}

const ShotPath* LiveWorld::ghost() const {
  if (is_replay() || simulation().duel() != nullptr || second_pass_ || retake_.changes_the_pool())
    return nullptr;
  return timeline().is_in_past() ? shown_.paths.ghost_at(timeline().now())
                                 : shown_.paths.kept_ghost();
}

}  // namespace salvo
