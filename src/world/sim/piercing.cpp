#include "world/sim/piercing.hpp"

#include <algorithm>

#include "flight/box2d/world_access.hpp"
#include "flight/geometry/sweep.hpp"
#include "world/sim/filters.hpp"

namespace salvo {
namespace {

bool is_pierceable(const b2Fixture& fixture) {
  return fixture.GetFilterData().categoryBits == category::pierceable;
}

struct PiercedProps final : b2RayCastCallback {
  explicit PiercedProps(std::vector<Puncture>& found) : punctures(found) {}
  float ReportFixture(b2Fixture* fixture, const b2Vec2& point, const b2Vec2& /*normal*/,
                      float /*fraction*/) override {
    if (is_pierceable(*fixture)) punctures.push_back({fixture->GetBody(), point});
    return 1;
  }
  std::vector<Puncture>& punctures;
};

bool centre_enters_next_step(const Sweep& step, const b2Fixture& fixture) {
  b2RayCastOutput entry{};
  return fixture.RayCast(&entry, {step.to, 2 * step.to - step.from, 1}, 0);
}

}  // namespace

Piercing::Piercing(const b2World& world) : world_(world) {
  constexpr std::size_t usual_most = 64;
  punctures_.reserve(usual_most);
  passages_.reserve(usual_most);
  earlier_passages_.reserve(usual_most);
  round_barrel_.reserve(usual_most);
}

void Piercing::begin_tick() {
  std::swap(passages_, earlier_passages_);
  std::sort(earlier_passages_.begin(), earlier_passages_.end());
  passages_.clear();
  round_barrel_.clear();
}

std::span<const Puncture> Piercing::along_barrel(b2Vec2 pivot, b2Vec2 muzzle) {
  cast_centre(pivot, muzzle);
  for (const Puncture& puncture : punctures_) round_barrel_.push_back(puncture.body);
  return punctures_;
}

std::span<const Puncture> Piercing::along_step(const Shot& shot, float radius_m, bool has_ended) {
  // A shot does damage where its centre goes in, and only failing that where its rim first touches.
  const Sweep step{shot.previous_position, shot.position, radius_m};
  cast_centre(step.from, step.to);
  std::erase_if(punctures_,
                [&](const Puncture& puncture) { return was_passing(shot, puncture.body); });
  for_each_fixture_in(world_, step.box(), [&](b2Fixture& fixture) {
    if (!is_pierceable(fixture)) return;
    b2Body* body = fixture.GetBody();
    const auto touch = first_touch(step, *fixture.GetShape(), 0, standing_still(*body));
    if (!touch) return;
    const bool is_counted =
        was_passing(shot, body) || (shot.age_ticks <= 1 && fixture.TestPoint(step.from)) ||
        std::any_of(punctures_.begin(), punctures_.end(),
                    [&](const Puncture& puncture) { return puncture.body == body; });
    if (!is_counted) {
      if (!has_ended && centre_enters_next_step(step, fixture)) return;
      punctures_.push_back({body, touch->point});
    }
    passages_.emplace_back(shot.id, body);
  });
  return punctures_;
}

void Piercing::cast_centre(b2Vec2 from, b2Vec2 to) {
  punctures_.clear();
  PiercedProps pierced(punctures_);
  if (b2DistanceSquared(from, to) > 0) world_.RayCast(&pierced, from, to);
}

bool Piercing::was_passing(const Shot& shot, const b2Body* body) const {
  if (shot.age_ticks <= 1)
    return std::find(round_barrel_.begin(), round_barrel_.end(), body) != round_barrel_.end();
  return std::binary_search(earlier_passages_.begin(), earlier_passages_.end(),
                            Passage(shot.id, body));
}

}  // namespace salvo
