#include "lab/session/timeline.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "lab/session/metadata.hpp"
#include "support/stopwatch.hpp"

namespace salvo {
namespace {

constexpr std::uint64_t keyframe_ticks = History::keyframe_ticks;

std::uint64_t next_multiple(std::uint64_t tick, std::uint64_t spacing) {
  return (tick / spacing + 1) * spacing;
}

}  // namespace

Timeline::Timeline(std::shared_ptr<MeteredWorld> world)
    : world_(std::move(world)),
      line_{.scene = {}, .settings = world_->simulation().settings(), .build = build_description()},
      history_(world_->snapshots(), 0) {
  // Address space only, for the first hour or so; after that each doubles now and then.
  constexpr std::size_t entries = 1U << 18U;
  line_.commands.reserve(entries);
  line_.checkpoints.reserve(entries);
  play_.reserve(entries);
}

void Timeline::add(const Command& command) {
  assert(!is_in_past());
  line_.commands.push_back({now(), command});
  world_->apply(command);
}

void Timeline::note_tick(double tick_ms) {
  if (now() <= end()) return arrive();
  play_.add(world_->demand(), tick_ms);
  line_.note_tick(world_->simulation());
}

void Timeline::keep_history(std::size_t cap_bytes) {
  history_ = History(world_->snapshots(), cap_bytes);
  constexpr double least_bytes_per_shot = 40;
  const Simulation& simulation = world_->simulation();
  history_.expect(static_cast<std::size_t>(least_bytes_per_shot * simulation.expected_shots()));
  keep_moment();
}

bool Timeline::seek(std::uint64_t tick, double budget_ms, const AfterTick& after) {
  if (tick == now()) return true;
  const Stopwatch spent;
  depart();
  if (history_.is_on()) {
    history_.forget_in_betweens_outside(tick - std::min(tick, keyframe_ticks), tick);
    if (std::exchange(has_trials_, false) || now() > tick || now() < history_.latest_at(tick))
      history_.restore(tick);
  }
  while (now() < tick) {
    play_again(after);
    // The next seek is likely to be near this one.
    if (history_.is_on() && now() % keyframe_ticks == 0 && tick - now() < keyframe_ticks)
      history_.add(now(), now());
    if (spent.elapsed_ms() > budget_ms) break;
  }
  arrive();
  return now() == tick;
}

/// A gap behind the playhead is filled from its start, and is first needed at its end. So work on
/// it is due whenever more of its ticks are left to play than the playhead has left to go. Gaps
/// between keyframes are filled in the same way, two keyframes sooner.
std::optional<Timeline::Errand> Timeline::errand_before(std::uint64_t tick,
                                                        std::uint64_t stride) const {
  const auto ticks_due = [tick](History::Gap gap, std::uint64_t lead) {
    const std::uint64_t left_to_play = gap.last_wanted - gap.after + lead;
    return left_to_play - std::min(left_to_play, tick - gap.last_wanted);
  };
  constexpr std::uint64_t lead = 2 * keyframe_ticks;
  if (const auto gap = history_.gap_behind(tick, keyframe_ticks, history_.rewind_reach())) {
    if (const std::uint64_t due = ticks_due(*gap, lead); due > 0) {
      return Errand{gap->after,
                    std::min(gap->after + due, next_multiple(gap->after, keyframe_ticks)), true};
    }
  }
  const auto gap = history_.gap_behind(tick, stride, keyframe_ticks);
  if (!gap || ticks_due(*gap, 0) == 0) return std::nullopt;
  return Errand{gap->after, next_multiple(gap->after, stride), false};
}

bool Timeline::step_back(std::uint64_t tick, std::uint64_t stride, double budget_ms,
                         const AfterTick& after) {
  const Stopwatch spent;
  depart();
  const std::uint64_t shown = now();
  history_.forget_in_betweens_outside(0, shown);
  history_.add(shown, shown);
  has_trials_ = false;

  // Even drawing the world changes its bytes, since some questions to it keep their answers.
  auto since = Snapshots::Since::changed;
  std::uint64_t reached = shown;
  while (reached > tick) {
    const std::uint64_t next = (reached - 1) / stride * stride;
    const std::optional<Errand> errand = errand_before(next, stride);
    if (!errand) {
      reached = next;
      continue;
    }
    if (since == Snapshots::Since::unchanged && spent.elapsed_ms() >= budget_ms) break;
    history_.restore(errand->from, since);
    do {
      play_again(after);
    } while (now() < errand->to && (!errand->may_stop_short || spent.elapsed_ms() < budget_ms));
    history_.add(now(), shown);
    since = Snapshots::Since::unchanged;
    if (errand->may_stop_short && errand->from % keyframe_ticks != 0) history_.forget(errand->from);
  }
  history_.restore(reached, since);
  arrive();
  return reached <= tick;
}

void Timeline::try_out(const Command& command) {
  if (!history_.is_on()) return;
  history_.add(now(), now());
  has_trials_ = true;
  world_->apply(command);
}

Timeline::Bookmark Timeline::bookmark() {
  undo_trials();
  return {history_.is_on() ? history_.snapshot_at(0) : nullptr, world_->snapshots().take(), line_,
          play_, hash_at_end_};
}

void Timeline::go_back_to(const Bookmark& bookmark) {
  world_->snapshots().restore(bookmark.moment);
  line_ = bookmark.line;
  play_ = bookmark.play;
  hash_at_end_ = bookmark.hash_at_end;
  has_trials_ = false;
  if (bookmark.start && !history_.is_on()) history_.begin_again(bookmark.start);
  forget_later_snapshots();
}

void Timeline::cut() {
  undo_trials();
  line_.ticks = now();
  line_.commands.resize(world_->commands_given());
  std::erase_if(line_.checkpoints, [&](const Checkpoint& one) { return one.tick > now(); });
  play_.keep_first(now(), world_->demand());
  forget_later_snapshots();
}

void Timeline::forget_later_snapshots() {
  if (!history_.is_on()) return;
  // One that was taken at this very tick may date from after some of its commands.
  history_.forget_from(now());
  keep_moment();
}

Replay Timeline::replay() const {
  Replay replay = line_;
  replay.checkpoint_last_tick(is_in_past() ? hash_at_end_ : world_->simulation().state_hash());
  return replay;
}

void Timeline::give_due_commands() {
  for (std::size_t next = world_->commands_given();
       next < line_.commands.size() && line_.commands[next].tick <= now(); ++next)
    world_->apply(line_.commands[next].command);
}

void Timeline::play_again(const AfterTick& after) {
  give_due_commands();
  FrameRow unmeasured;
  world_->tick(unmeasured);
  if (after) after();
}

void Timeline::undo_trials() {
  if (std::exchange(has_trials_, false)) history_.restore(now());
}

void Timeline::depart() {
  if (!is_in_past()) hash_at_end_ = world_->simulation().state_hash();
}

void Timeline::arrive() {
  if (!is_in_past()) give_due_commands();
}

}  // namespace salvo
