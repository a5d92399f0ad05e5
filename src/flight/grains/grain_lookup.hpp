#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "flight/grains/grain_store.hpp"

namespace salvo {

/// Finds the grains of sand and liquid in a box, for the game's questions between steps. It links
/// each tile's grains when it is first asked after any has changed tile.
class GrainLookup {
 public:
  GrainLookup(const ShotContext& context, const GrainStore& store)
      : context_(context), store_(store) {}

  /// Call it when the store may have grown, so that asking never allocates.
  void keep_room() {
    first_.reserve(store_.grid().size());
    next_.reserve(store_.capacity());
  }

  /// Of the kinds that pile, and have grains.
  [[nodiscard]] float largest_radius_m() const {
    link();
    return largest_radius_m_;
  }
  /// Calls `visit(grain, kind)` for each grain that piles, and whose disc may reach into `box`.
  template <class Visit>
  void for_each_in(const b2AABB& box, const Visit& visit) const {
    if (!store_.may_have_pile_in(inflated(box, 0.5F * store_.grid().side_m()))) return;
    // One can creep a little way out of its tile, unnoticed.
    const b2AABB centres = inflated(box, 1.5F * largest_radius_m());
    store_.for_each_piled_tile(centres, [&](TileGrid::Tile tile) {
      for (std::uint32_t slot = first_[tile]; slot != none; slot = next_[slot]) {
        const GrainState& grain = store_.all()[slot];
        const ShotKind& kind = context_.kinds[grain.kind];
        if (contains(inflated(box, kind.radius_m), grain.position()) &&
            context_.kinds.piles(grain.kind))
          visit(grain, kind);
      }
    });
  }

  /// Whether a grain is part of a pile or a pool, and no spray or flying grit.
  [[nodiscard]] bool is_settled(const GrainState& grain) const {
    constexpr float fastest_m_s = 5;
    return grain.is_asleep || (context_.clock.now().tick - grain.last_touch_tick <= 1 &&
                               grain.velocity.LengthSquared() < fastest_m_s * fastest_m_s);
  }

 private:
  static constexpr std::uint32_t none = ~0U;

  void link() const {
    if (std::exchange(changes_seen_, store_.changes()) == store_.changes()) return;
    largest_radius_m_ = 0;
    for (KindId kind = 0; kind < context_.kinds.size(); ++kind) {
      if (store_.live_by_kind()[kind] > 0 && context_.kinds.piles(kind))
        largest_radius_m_ = std::max(largest_radius_m_, context_.kinds[kind].radius_m);
    }
    first_.assign(store_.grid().size(), none);
    next_.resize(store_.all().size());
    for (std::uint32_t slot = 0; slot < next_.size(); ++slot)
      next_[slot] = std::exchange(first_[store_.tile_of(slot)], slot);
  }

  const ShotContext& context_;
  const GrainStore& store_;
  mutable std::vector<std::uint32_t> first_;  ///< By tile.
  mutable std::vector<std::uint32_t> next_;   ///< By slot.
  mutable float largest_radius_m_ = 0;
  mutable std::uint64_t changes_seen_ = 0;
};

}  // namespace salvo
