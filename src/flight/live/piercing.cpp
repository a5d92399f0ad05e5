#include "flight/live/piercing.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace salvo {

void PiercingShots::reserve(std::size_t shots) {
  constexpr std::size_t usual_most_bodies = 16;
  histories_.resize(std::max(histories_.size(), shots));
  for (History& history : histories_) history.pierced.reserve(usual_most_bodies);
  crossings_.reserve(usual_most_bodies);
  solid_hits_.reserve(shots);
  spent_.reserve(shots);
}

void PiercingShots::note_fired(const Shot& shot) {
  histories_.resize(
      std::max<std::size_t>(histories_.size(), ShotRegistry::number_of(shot.entry) + 1));
  History& history = history_of(shot);
  history.pierced.clear();
  history.spent.reset();
  history.bounce_tick.reset();
}

void PiercingShots::finish_step(bool has_runaways) {
  if (!context_.kinds.any_pierces()) return;
  has_runaways_ = has_runaways;
  follow_to_hits();
  follow_to_endings();
  follow_live_shots();
}

/// What a shot pierced on its way to a wall is to come before the wall, or in place of it.
void PiercingShots::follow_to_hits() {
  if (std::ranges::none_of(context_.events.hits_of_step(),
                           [&](const Hit& hit) { return pierces(hit.shot.kind); }))
    return;
  context_.events.take_hits_of_step(solid_hits_);
  for (Hit& hit : solid_hits_) {
    if (pierces(hit.shot.kind)) {
      History& history = history_of(hit.shot);
      follow(hit.shot, history);
      if (history.spent) continue;
      history.bounce = hit.shot.position;
      history.bounce_tick = context_.clock.now().tick;
      hit.pierced_before = history.pierced.size();
    }
    context_.events.put_back(hit);
  }
}

void PiercingShots::follow_to_endings() {
  for (Ending& ending : context_.events.endings_of_step()) {
    if (!pierces(ending.shot.kind)) continue;
    History& history = history_of(ending.shot);
    if (ending.reason == EndReason::expired || ending.reason == EndReason::left_bounds)
      follow(ending.shot, history);
    if (history.spent) context_.events.revise(ending, {*history.spent, EndReason::hit});
  }
}

void PiercingShots::follow_live_shots() {
  spent_.clear();
  for (KindId kind = 0; kind < context_.kinds.size(); ++kind) {
    if (!pierces(kind)) continue;
    const float radius_m = context_.kinds[kind].radius_m;
    shots_.for_each({.kind = kind}, [&](const Shot& shot) {
      const float reach_m = b2Distance(shot.previous_position, shot.position) + radius_m;
      const bool flew_straight = shot.free_ticks > 1 && !has_runaways_;
      if (flew_straight && context_.obstacles.grid().is_clear(shot.position, reach_m)) return;
      History& history = history_of(shot);
      follow(shot, history);
      if (history.spent) spent_.push_back(*history.spent);
    });
  }
  for (const Shot& shot : spent_) shots_.end({shot, EndReason::hit});
}

/// Few shots get this far, so it is kept out of the loop over all of them.
[[gnu::noinline]] void PiercingShots::follow(const Shot& shot, History& history) {
  if (history.spent) return;
  const ShotKind& kind = context_.kinds[shot.kind];
  const bool has_bounced = history.bounce_tick == context_.clock.now().tick;
  const Sweep sweep{has_bounced ? history.bounce : shot.previous_position, shot.position,
                    kind.radius_m};
  find_crossings(shot, sweep);
  for (const auto& [touch, part] : crossings_) {
    const std::uint32_t pierced_before = history.pierced.size();
    const auto meeting = history.pierced.meet(part->serial, kind.pierce_count);
    if (meeting == PiercedBodies::Meeting::again) continue;
    Hit hit{context_.with_user_data(shot), touch.point, touch.normal, part->fixture};
    hit.shot.position = sweep.at(touch.fraction);
    hit.pierced_before = pierced_before;
    hit.pierces = meeting == PiercedBodies::Meeting::passes;
    context_.events.note_hit(hit);
    if (!hit.pierces) {
      history.spent = hit.shot;
      return;
    }

    ObstacleId& target = context_.registry.extras(shot.entry)->target;
    if (target.serial == part->serial) target = {};
  }
}

void PiercingShots::find_crossings(const Shot& shot, const Sweep& sweep) {
  crossings_.clear();
  ShotFilter filter = context_.filter_of(shot.handle());
  const std::uint16_t categories = std::exchange(filter.pierced_categories, 0);
  const auto test = [&](const ObstaclePart& part) {
    b2Fixture& fixture = *part.fixture;
    const b2Shape& shape = *fixture.GetShape();
    const bool may_cross =
        (fixture.GetFilterData().categoryBits & categories) != 0 &&
        (part.runaway || may_touch(sweep, shape, part.child, part.pose, part.travel_m)) &&
        filter.is_stopped_by(fixture);
    if (const auto touch =
            may_cross ? first_touch(sweep, shape, part.child, part.motion()) : std::nullopt)
      crossings_.push_back({*touch, &part});
    return true;
  };
  if (has_runaways_) {
    context_.obstacles.for_each_near(sweep, filter, test);
  } else {
    context_.obstacles.for_each_forecast_near(sweep, filter, test);
  }
  std::ranges::sort(crossings_, {}, [](const Crossing& crossing) {
    return std::tuple(crossing.touch.fraction, crossing.part->number);
  });
}

}  // namespace salvo
