#include "world/sim/nearby_shots.hpp"

#include <algorithm>

#include "world/sim/filters.hpp"

namespace salvo {

void NearbyShots::gather(const Projectiles& shots, const b2AABB& region,
                         std::span<const KindId> kinds) {
  entries_.clear();
  largest_radius_m_ = 0;
  const auto add = [&](const Shot& shot) {
    const ShotKind& kind = shots.kind(shot.kind);
    entries_.push_back(
        {shot.position, kind.radius_m, shot.age_ticks, shot.handle(), is_grain(kind)});
    largest_radius_m_ = std::max(largest_radius_m_, kind.radius_m);
  };
  shots.for_each({.storage = Storage::grain, .region = region}, add);
  for (const KindId kind : kinds) {
    for (const Storage storage : {Storage::body, Storage::row})
      shots.for_each({kind, storage, region}, add);
  }
  index_.build(entries_.size(), 1.2F * largest_radius_m_,
               [&](std::size_t number) { return entries_[number].position; });
}

bool NearbyShots::has_air(Entry& entry, b2Vec2 up) {
  if (entry.has_air) return *entry.has_air;
  bool is_covered = false;
  for_each_within(entry.position + 2.6F * entry.radius_m * up, 0.3F * entry.radius_m,
                  [&](const Entry& other) { is_covered |= other.is_grain; });
  return *(entry.has_air = !is_covered);
}

}  // namespace salvo
