#include "flight/shots/kind_table.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>

#include "flight/box2d/relays.hpp"
#include "flight/box2d/world_access.hpp"
#include "flight/shots/shot_clock.hpp"

namespace salvo {

KindId KindTable::add(const ShotKind& kind) {
  assert(kind.radius_m > 0 && kind.density > 0);
  assert(entries_.size() < std::numeric_limits<KindId>::max());
  const KindId id = size();
  entries_.push_back({kind, steps_in(kind.lifetime_s)});
  any_pierces_ |= kind.pierce_count > 0;
  for (Entry& other : entries_) {
    if (filters_meet(kind.filter, other.kind.filter))
      other.meets_shots = entries_[id].meets_shots = true;
  }
  refresh_filter(id);
  entries_[id].collides = finds_collision(id);
  return id;
}

std::uint32_t KindTable::steps_in(float lifetime_s) const {
  constexpr std::int32_t longest =
      std::numeric_limits<std::int32_t>::max() / ShotClock::time_per_usual_step;
  return static_cast<std::uint32_t>(
      std::clamp<double>(std::round(lifetime_s / usual_step_s_), 1, longest));
}

std::optional<b2ContactFilter*> KindTable::own_filter() const {
  b2ContactFilter* filter = FilterRelay::callers_own(world_);
  if (filter == default_contact_filter()) return std::nullopt;
  return filter;
}

void KindTable::refresh_filters() {
  for (KindId id = 0; id < size(); ++id) refresh_filter(id);
  for (KindId id = 0; id < size(); ++id) entries_[id].collides = finds_collision(id);
}

bool KindTable::finds_collision(KindId id) const {
  const Entry& entry = entries_[id];
  if (!entry.meets_shots || entry.filter.contact_filter == nullptr) return entry.meets_shots;
  return std::ranges::any_of(entries_, [&](const Entry& other) {
    if (!other.stand_in || !filters_meet(entry.kind.filter, other.kind.filter)) return false;
    b2Fixture& fixture = *other.stand_in->GetFixtureList();
    fixture.GetUserData().pointer = other.stand_in->GetUserData().pointer = other.kind.user_data;
    return entry.filter.contact_filter_accepts(fixture);
  });
}

void KindTable::refresh_filter(KindId id) {
  Entry& entry = entries_[id];
  if (!entry.stand_in && own_filter()) {
    ++stand_in_count_;
    entry.stand_in = create_circle(world_,
                                   {.position = stand_in_position_,
                                    .user_data = entry.kind.user_data,
                                    .radius_m = entry.kind.radius_m,
                                    .filter = entry.kind.filter},
                                   false);
  }
  entry.filter = current_filter(id);
}

ShotFilter KindTable::current_filter(KindId id) const {
  const Entry& entry = entries_[id];
  ShotFilter filter{.bits = entry.kind.filter, .role = {.user_data = entry.kind.user_data}};
  if (entry.kind.pierce_count > 0) filter.pierced_categories = entry.kind.pierced_categories;
  if (const auto contact_filter = entry.stand_in ? own_filter() : std::nullopt) {
    filter.stand_in = entry.stand_in->GetFixtureList();
    filter.contact_filter = *contact_filter;
    filter.current_role = &current_role_;
  }
  return filter;
}

std::optional<KindId> KindTable::stood_in_for(const b2Fixture& fixture) const {
  for (KindId id = 0; !fixture.GetBody()->IsEnabled() && id < size(); ++id) {
    if (entries_[id].stand_in.get() == fixture.GetBody()) return id;
  }
  return std::nullopt;
}

}  // namespace salvo
