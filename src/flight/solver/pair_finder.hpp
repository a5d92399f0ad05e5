#pragma once

#include <span>
#include <vector>

#include "flight/coupling/shape_contacts.hpp"
#include "flight/pairs/liquid_batches.hpp"
#include "flight/pairs/neighbour_list.hpp"
#include "flight/pairs/pair_set.hpp"
#include "flight/pairs/rover_search.hpp"

namespace salvo {

/// Where a crowd's grains can be looked up.
struct GrainSearches {
  NeighbourList listed;
  RoverSearch rovers;
};

/// Finds the pairs of one chunk's grains, and hands each to what solves its sort. It lives for one
/// search, on the stack.
class PairFinder {
 public:
  struct Output {
    PairSet& pairs;
    LiquidBatches& liquid;
    std::vector<FoundPair>& left_over;  ///< Pairs with a grain of another chunk.
  };

  /// `shapes` has the chunk's contacts, since liquid makes no pair through a shape.
  PairFinder(const GrainStep& step, const GrainSearches& searches, const ShapeContacts& shapes,
             GrainIndex first, GrainIndex end, Output output)
      : step_(step),
        set_(step.arrays()),
        listed_(searches.listed),
        rovers_(searches.rovers),
        shapes_(shapes),
        first_(first),
        size_(end - first),
        output_(output),
        intake_(step, output.pairs, {masks_.data(), first}) {}

  void find_lasting();
  void find_passing(std::span<const Rover> rovers);

 private:
  /// Up to eight particles of one kind and sort, all walls or all awake.
  struct Group {
    std::uint32_t count = 0;
    b2AABB midway{};
    PerLane<GrainIndex> index{};
    PerLane<std::uint32_t> place{};
    PerLane<float> x{}, y{}, half_x{}, half_y{}, range_m{};

    void set(std::uint32_t lane, GrainIndex its_index, std::uint32_t its_place,
             const Course& course) {
      index[lane] = its_index;
      place[lane] = its_place;
      x[lane] = course.midway.x;
      y[lane] = course.midway.y;
      half_x[lane] = course.half.x;
      half_y[lane] = course.half.y;
      range_m[lane] = course.range_m;
    }
  };

  void add(GrainIndex self, GrainIndex other, FoundPair::Sort sort);
  void add_dry(GrainIndex self, GrainIndex other);
  /// For a pair of any kinds.
  void add_passing(GrainIndex self, GrainIndex other);
  [[nodiscard]] std::uint32_t crowding_of(const GrainKind& kind) const;
  template <class Lanes>
  void find_listed(const Rover& rover);
  /// For any but ordinary liquid.
  template <class Lanes>
  void find_for(const Rover& rover);
  /// Gives the group's batch its neighbours among the first `count` candidates.
  template <class Lanes>
  void sift_candidates(const Group& group, std::uint32_t count);
  /// For a grain of another kind that is near the group.
  void add_foreign(const Group& group, GrainIndex other, const Course& course);
  template <class Lanes>
  void find_for_cluster(const Group& group);
  /// Empties the group.
  template <class Lanes>
  void add_batch(Group& group);
  template <class Lanes>
  void find_for_liquid(std::span<const Rover> rovers);

  const GrainStep& step_;
  GrainArrays set_;
  const NeighbourList& listed_;
  const RoverSearch& rovers_;
  const ShapeContacts& shapes_;
  GrainIndex first_, size_;
  Output output_;
  std::array<std::uint32_t, WorkingSet::chunk_size> masks_;
  PairSet::Intake intake_;
  RoverSearch::Block block_;
  LiquidBatches::Candidates candidates_{};
  std::span<const ShapeContact> screens_;  ///< Thin shapes beside the grain in hand.
  std::size_t added_ = 0;
};

}  // namespace salvo
