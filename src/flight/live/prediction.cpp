#include "flight/live/prediction.hpp"

#include <algorithm>
#include <utility>

#include "flight/box2d/world_access.hpp"
#include "flight/shots/launcher.hpp"

namespace salvo {

Prediction::Prediction(const ShotContext& context, const BodyPool& pool, const ShotDef& def,
                       Scratch& scratch)
    : context_(context),
      pool_(pool),
      def_(def),
      filter_(context.kinds.current_filter(def.kind)),
      pierced_categories_(std::exchange(filter_.pierced_categories, 0)),
      crossings_(scratch.crossings),
      pierced_(scratch.pierced) {
  pierced_.clear();
  filter_.owner = context.obstacles.body(def.owner);
  filter_.role.user_data = def.user_data.value_or(filter_.role.user_data);
}

std::optional<float> Prediction::cast(b2Vec2 from, b2Vec2 to, std::uint32_t pierce_count) {
  const Sweep sweep{from, to, context_.kinds[def_.kind].radius_m};
  std::optional<float> stop;
  crossings_.clear();
  const auto counts = [this](b2Fixture& fixture) {
    return !pool_.loan_of(fixture) && filter_.is_stopped_by(fixture);
  };
  for_each_touch_in(context_.world, sweep, counts, [&](const Touch& touch, b2Fixture& fixture) {
    if ((fixture.GetFilterData().categoryBits & pierced_categories_) != 0) {
      crossings_.push_back({touch.fraction, fixture.GetBody()});
    } else if (touch.fraction <= stop.value_or(1)) {
      stop = touch.fraction;
    }
  });
  std::ranges::sort(crossings_, {}, &Crossing::fraction);
  for (const auto& [fraction, body] : crossings_) {
    if (fraction > stop.value_or(1)) break;
    if (pierced_.meet(reinterpret_cast<std::uintptr_t>(body), pierce_count) ==
        PiercedBodies::Meeting::stops)
      return fraction;
    if (body == context_.obstacles.body(def_.target)) def_.target = {};
  }
  return stop;
}

bool Prediction::follow(std::vector<b2Vec2>& path) {
  // A slow shot in no gravity may fly for days.
  constexpr std::uint32_t max_steps = 1200;
  path.assign(1, def_.position);
  if (!is_sound(def_)) return false;
  const float step_s = context_.def.step_s;
  const FreeFlight flight = context_.free_flight(def_.kind, step_s);
  const float lifetime_s = def_.lifetime_s.value_or(context_.kinds[def_.kind].lifetime_s);
  const std::size_t steps = std::min(context_.kinds.steps_in(lifetime_s), max_steps);
  Shot shot{.kind = def_.kind, .position = def_.position, .velocity = def_.velocity};
  while (path.size() <= steps && contains(context_.def.bounds, shot.position)) {
    const b2Vec2 from = shot.position;
    flight.under(context_.force_on(shot, def_.target, step_s))
        .advance(shot.position, shot.velocity);
    if (const auto fraction = cast(from, shot.position, context_.kinds[def_.kind].pierce_count)) {
      path.push_back(from + *fraction * (shot.position - from));
      return true;
    }
    path.push_back(shot.position);
  }
  return false;
}

}  // namespace salvo
