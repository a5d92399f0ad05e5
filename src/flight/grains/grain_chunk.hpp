#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "flight/grains/grain_runs.hpp"
#include "flight/grains/liquid_pairs.hpp"
#include "flight/grains/pair_search.hpp"
#include "flight/grains/rest_map.hpp"
#include "flight/grains/sand_pairs.hpp"
#include "flight/grains/shape_contact.hpp"

namespace salvo {

/// Which sorts of grain to make room for.
struct Phases {
  bool solid = false;
  bool liquid = false;
};

/// The pairs that one thread solves together: those within a chunk, or all those between chunks.
struct PairSet {
  /// The colours that a grain's pairs have used.
  struct Colours {
    std::uint32_t sand = 0;
    std::uint32_t liquid = 0;

    [[nodiscard]] std::uint8_t flags() const {
      return (sand | liquid) != 0 ? grain_flag::has_neighbour : 0;
    }
  };

  /// For the pairs of this many grains in an ordinary pile or pool.
  void reserve(std::size_t grains, Phases phases) {
    // Where there is liquid, all grains look as far for neighbours as it does.
    if (phases.solid) sand.reserve(phases.liquid ? 6 * grains : 11 * grains / 4);
    if (phases.liquid) liquid.reserve(7 * grains);
  }
  void clear(GrainIndex spare) {
    sand.clear(spare);
    liquid.clear(spare);
  }
  /// False if there is no colour left for it.
  [[gnu::always_inline]] bool add(const GrainStep& step, const GrainArrays& set, GrainPair pair,
                                  Colours& of_a, Colours& of_b) {
    const auto [a, b] = pair;
    const KindTable& kinds = step.context.kinds;
    if ((set.flags[a] & set.flags[b] & grain_flag::wall) != 0) return true;
    if (!step.rules.all_meet() &&
        !filters_meet(kinds[set.kind[a]].filter, kinds[set.kind[b]].filter))
      return true;
    if (step.rules.has_liquid() && (set.kind_of(a).is_liquid || set.kind_of(b).is_liquid))
      return liquid.add(a, b, of_a.liquid, of_b.liquid);
    return sand.add(a, b, of_a.sand, of_b.sand);
  }
  /// Closes the batches made so far. More pairs may follow, with the colours unused again.
  void finish() {
    sand.finish();
    liquid.finish();
  }
  /// Once all are added.
  void prepare(const GrainStep& step) {
    sand.prepare(step);
    liquid.prepare(step);
  }

  SandPairs sand;
  LiquidPairs liquid;
};

/// A run of the working set, with the pairs inside it and its contacts with shapes. Its methods
/// write only to its own grains and lists, so chunks may be taken by several threads at once.
class alignas(64) GrainChunk {
 public:
  /// What a step leaves for the serial commit.
  struct Results {
    std::size_t awake = 0;
    std::vector<Hit> hits;
    std::vector<RestMap::Tile> disturbed;
    std::vector<std::uint32_t> spent;    ///< Slots of grains that have ended on a hit.
    std::vector<std::uint32_t> leaving;  ///< Those out of bounds, or that need the solver no more.
    std::vector<std::uint32_t> thrown;   ///< Those that went past where shapes were looked for.
  };

  /// For a full chunk of an ordinary pile, or pool.
  void reserve(Phases phases);

  // Before the substeps, in this order:
  void load(const GrainStep& step, std::size_t number, PairSearch& search, const CellGrid& grid);
  void find_pairs(const GrainStep& step, const PairSearch& search, const CellOrder& order);
  void find_shapes(const GrainStep& step, const ObstacleSet* held_shots) {
    shapes_.find(step, first_, end_, held_shots);
  }

  // Each substep. The pairs between chunks follow each of the first three.
  void measure_liquid(const GrainStep& step);
  void press_liquid(const GrainStep& step, bool is_first_substep);
  void begin_substep(const GrainStep& step);
  void end_substep(const GrainStep& step, const BodyCopies& bodies);

  /// Writes the step back to the grains.
  void store(const GrainStep& step, const RestMap& rest);

  /// Pairs with a grain of another chunk, and those that there was no colour for.
  [[nodiscard]] std::span<const GrainPair> pairs_left_over() const { return left_over_; }
  [[nodiscard]] ShapeContacts& shapes() { return shapes_; }
  [[nodiscard]] const Results& results() const { return results_; }

 private:
  /// True if it is moving, or might be about to.
  bool store_motion(const GrainStep& step, const GrainArrays& set, GrainIndex index);
  void undo_escape(const GrainStep& step, GrainIndex index);

  GrainIndex first_ = 0;
  GrainIndex end_ = 0;
  GrainRuns runs_;
  PairSet pairs_;
  std::vector<GrainPair> left_over_;
  ShapeContacts shapes_;
  Results results_;
};

}  // namespace salvo
