#pragma once

#include <salvo/flight/projectiles.hpp>
#include <span>
#include <vector>

#include "flight/geometry/boxes.hpp"
#include "flight/geometry/point_index.hpp"

namespace salvo {

/// A list of the shots in one part of the world, as they were when it was made, for asking many
/// times what touches what.
class NearbyShots {
 public:
  struct Entry {
    b2Vec2 position;
    float radius_m;
    std::uint32_t age_ticks;
    ShotHandle handle;
    bool is_grain;
    bool is_spent = false;             ///< It has been changed or ended since.
    std::optional<bool> has_air = {};  ///< Once that has been asked.
  };

  void reserve(std::size_t shots) {
    entries_.reserve(shots);
    index_.reserve(shots);
  }
  /// Takes all the grains in `region`, and any other shots there that are of one of `kinds`.
  void gather(const Projectiles& shots, const b2AABB& region, std::span<const KindId> kinds = {});

  [[nodiscard]] std::span<Entry> all() { return entries_; }
  /// Calls `visit(Entry&)` for each that is not spent, and whose disc may reach into a box.
  template <class Visit>
  void for_each_in(const b2AABB& box, const Visit& visit) {
    const b2AABB centres = inflated(box, largest_radius_m_);
    index_.for_each_near(centres, [&](std::uint32_t number) {
      if (Entry& entry = entries_[number]; !entry.is_spent && contains(centres, entry.position))
        visit(entry);
    });
  }
  /// The same for each whose disc comes within `reach_m` of a point.
  template <class Visit>
  void for_each_within(b2Vec2 point, float reach_m, const Visit& visit) {
    for_each_in(inflated({point, point}, reach_m), [&](Entry& entry) {
      const float touching_m = reach_m + entry.radius_m;
      if (b2DistanceSquared(point, entry.position) < touching_m * touching_m) visit(entry);
    });
  }
  /// The first of a kind, and not spent, whose centre is within `distance_m` of a point and that
  /// passes a test. It is quicker than the others where some shots are much larger.
  template <class Test>
  Entry* find(KindId kind, b2Vec2 point, float distance_m, const Test& test) {
    Entry* found = nullptr;
    index_.for_each_near(inflated({point, point}, distance_m), [&](std::uint32_t number) {
      Entry& entry = entries_[number];
      if (entry.handle.kind == kind && found == nullptr && !entry.is_spent &&
          b2DistanceSquared(point, entry.position) < distance_m * distance_m && test(entry))
        found = &entry;
    });
    return found;
  }
  /// Whether no grain lies just above one.
  [[nodiscard]] bool has_air(Entry& entry, b2Vec2 up);

 private:
  std::vector<Entry> entries_;
  PointIndex index_;
  float largest_radius_m_ = 0;
};

}  // namespace salvo
