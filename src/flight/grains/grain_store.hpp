#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "flight/grains/grain.hpp"
#include "flight/grains/tile_grid.hpp"
#include "flight/shots/shot_context.hpp"

namespace salvo {

/// The grains, in no lasting order, with a count for each kind and for each tile.
class GrainStore {
 public:
  /// Where a solver has a grain.
  struct Seat {
    static constexpr std::uint32_t no_solver = 3;
    /// The index of one that has no solver, and whose record says that it is asleep.
    static constexpr std::uint32_t asleep = 1;

    std::uint32_t solver : 2 = no_solver;
    std::uint32_t index : 30 = 0;
  };

  explicit GrainStore(ShotContext& context) : context_(context) {}

  void add_kind() { live_.push_back(0); }
  void reserve(std::size_t grains);
  /// Makes the tiles suit the kinds and this many grains. True if they have changed.
  bool fit_grid(std::size_t grains);
  void add(const GrainState& grain, const GrainMemory& memory = {});
  /// The last grain takes its slot.
  void remove(std::size_t slot);
  /// Call it when one may have gone into another tile.
  void note_place(std::size_t slot);
  /// Moves the grain at `order[i]` to `slots[i]`, and sets `order` to match. The two list the same
  /// slots, and no grain of theirs has a seat. `scratch` is resized.
  void rearrange(std::span<const std::uint32_t> slots, std::span<std::uint32_t> order,
                 std::vector<std::uint32_t>& scratch);
  /// Adds the slot of each grain whose time is up.
  void list_expired(std::vector<std::uint32_t>& slots);

  [[nodiscard]] std::span<const GrainState> all() const { return grains_; }
  [[nodiscard]] std::size_t capacity() const { return grains_.capacity(); }
  /// For moving them.
  [[nodiscard]] std::span<GrainState> all_to_change() { return grains_; }
  [[nodiscard]] std::span<GrainMemory> memories() { return memories_; }
  [[nodiscard]] std::span<const GrainMemory> memories() const { return memories_; }
  [[nodiscard]] Seat& seat(std::size_t slot) { return seats_[slot]; }
  [[nodiscard]] std::span<const std::size_t> live_by_kind() const { return live_; }

  [[nodiscard]] const TileGrid& grid() const { return grid_; }
  [[nodiscard]] std::span<const TileGrid::Tile> tiles() const { return tiles_; }
  [[nodiscard]] TileGrid::Tile tile_of(std::size_t slot) const { return tiles_[slot]; }
  /// How many are of kinds that pile.
  [[nodiscard]] std::size_t piled() const { return piled_; }
  /// It holds every grain that piles, and may be much larger. Nothing if there are none.
  [[nodiscard]] std::optional<b2AABB> pile_bounds() const;
  /// False only if no grain that piles has its centre in a box.
  [[nodiscard]] bool may_have_pile_in(const b2AABB& box) const;
  /// Calls `visit(tile)` for each tile of a box that has such a grain.
  template <class Visit>
  void for_each_piled_tile(const b2AABB& box, const Visit& visit) const {
    const std::optional<b2AABB> bounds = pile_bounds();
    if (!bounds || !b2TestOverlap(*bounds, box)) return;
    grid_.for_each_in(overlap_of(*bounds, box), [&](TileGrid::Tile tile) {
      if (piled_by_tile_[tile] != 0) visit(tile);
    });
  }
  /// Counts the changes to which grain is in which slot and tile.
  [[nodiscard]] std::uint64_t changes() const { return changes_; }

 private:
  void note_deadline(const GrainState& grain);
  /// `count` is 1 as it enters its tile, and -1 as it leaves.
  void count_in_tile(std::size_t slot, int count);

  ShotContext& context_;
  // By slot:
  std::vector<GrainState> grains_;
  std::vector<GrainMemory> memories_;
  std::vector<Seat> seats_;
  std::vector<TileGrid::Tile> tiles_;

  std::vector<std::size_t> live_;
  TileGrid grid_{0, 0};
  KindId kinds_fitted_ = 0;
  std::vector<std::int32_t> piled_by_tile_;  ///< Empty until there is a grain.
  std::ptrdiff_t piled_ = 0;
  b2AABB pile_bounds_{};
  std::uint64_t changes_ = 0;
  /// No later than any grain's, so that a pile that is to last need not be looked through.
  std::optional<std::uint32_t> first_deadline_;
};

}  // namespace salvo
