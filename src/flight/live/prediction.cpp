#include "flight/live/prediction.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "flight/box2d/world_access.hpp"
#include "flight/grains/grain_rules.hpp"
#include "flight/shots/launcher.hpp"

namespace salvo {

Prediction::Prediction(const ShotContext& context, const BodyPool& pool, const GrainLookup& grains,
                       const ShotDef& def, Through through)
    : context_(context),
      pool_(pool),
      grains_(grains),
      def_(def),
      through_(through),
      filter_(context.kinds.current_filter(def.kind)),
      pierced_categories_(std::exchange(filter_.pierced_categories, 0)) {
  filter_.owner = context.obstacles.body(def.owner);
  filter_.role.user_data = def.user_data.value_or(filter_.role.user_data);
}

std::optional<float> Prediction::first_grain(const Sweep& sweep) const {
  if (through_ == Through::sand_and_liquid || !context_.kinds.meets_shots(def_.kind))
    return std::nullopt;
  std::optional<float> first;
  const b2Vec2 travel = sweep.to - sweep.from;
  const auto test = [&](const GrainState& grain, const ShotKind& kind) {
    if ((kind.liquid && through_ == Through::liquid) || !grains_.is_settled(grain) ||
        !filters_meet(filter_.bits, kind.filter))
      return;
    // The first root of |apart - fraction × travel| = touching_m.
    const b2Vec2 apart = grain.position() - sweep.from;
    const float touching_m = sweep.radius_m + resting_distance_m(kind);
    const float closing = b2Dot(apart, travel);
    const float excess = apart.LengthSquared() - touching_m * touching_m;
    const float discriminant = closing * closing - travel.LengthSquared() * excess;
    if (closing <= 0 || discriminant < 0) return;
    const float fraction = std::max(excess / (closing + std::sqrt(discriminant)), 0.0F);
    if (fraction <= first.value_or(1)) first = fraction;
  };
  // A long line is taken in pieces, since the box round it may hold far more than lie along it.
  constexpr float most_pieces = 4096;
  const auto pieces = static_cast<int>(std::min(0.5F * travel.Length() + 1, most_pieces));
  const float share = 1 / static_cast<float>(pieces);
  for (int piece = 0; piece < pieces; ++piece) {
    const float start = share * static_cast<float>(piece);
    if (first && *first < start) break;
    grains_.for_each_in(Sweep{sweep.at(start), sweep.at(start + share), sweep.radius_m}.box(),
                        test);
  }
  return first;
}

std::optional<float> Prediction::cast(b2Vec2 from, b2Vec2 to, std::uint32_t pierce_count) {
  const Sweep sweep{from, to, context_.kinds[def_.kind].radius_m};
  std::optional<float> stop = first_grain(sweep);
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
