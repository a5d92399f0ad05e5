#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "flight/coupling/face_contacts.hpp"
#include "flight/coupling/shape_contacts.hpp"
#include "flight/solver/grain_runs.hpp"
#include "flight/solver/pair_finder.hpp"
#include "flight/solver/write_back.hpp"

namespace salvo {

/// A run of the working set, with the pairs inside it and its contacts with shapes. Its methods
/// write only to its own grains and lists, so chunks may be taken by several threads at once.
class alignas(64) GrainChunk {
 public:
  void reserve(const Room& room);

  // When the working set is made anew:
  void end_lasting_pairs(const GrainStep& step) { pairs_.sand.end_lasting(step); }
  void enlist(const GrainStep& step, std::size_t number, NeighbourList& list);
  /// It holds the anchors of the grains that were listed, and is not valid if there are none.
  [[nodiscard]] const b2AABB& listed_bounds() const { return listed_bounds_; }

  // Before the substeps, in this order:
  /// `held_shots` may be null.
  void load(const GrainStep& step, std::size_t number, const NeighbourList& list,
            const ObstacleSet* held_shots);
  void find_shapes(const GrainStep& step, const ObstacleSet* held_shots);
  /// Only in the first step of a working set.
  void find_lasting_pairs(const GrainStep& step, const GrainSearches& searches);
  void find_passing_pairs(const GrainStep& step, const GrainSearches& searches);
  /// Only in a wind.
  void shelter_from_wind(const GrainStep& step, const RoverSearch& rovers) const;

  void plan_substeps(const GrainStep& step);

  // Each substep. The pairs between chunks follow measure_liquid(), set_pressures() and
  // begin_substep().
  void measure_liquid(const GrainStep& step, bool is_first_substep);
  void begin_substep(const GrainStep& step);
  void end_substep(const GrainStep& step, const BodyCopies& bodies);
  /// Those last two in one pass over the grains, for a crowd with no liquid.
  void next_substep(const GrainStep& step, const BodyCopies& bodies);

  /// Writes the step back to the grains.
  void store(const GrainStep& step, const GrainStore& store, const NeighbourList& list);

  [[nodiscard]] std::span<const Rover> rovers() const { return rovers_; }
  /// Pairs with a grain of another chunk, from the latest search.
  [[nodiscard]] std::span<const FoundPair> pairs_left_over() const { return left_over_; }
  [[nodiscard]] ShapeContacts& shapes() { return shapes_; }
  [[nodiscard]] LiquidBatches& liquid() { return liquid_; }
  [[nodiscard]] const ChunkResults& results() const { return results_; }
  /// How many listed grains have become rovers.
  [[nodiscard]] std::size_t deserters() const { return deserters_; }

 private:
  /// Says where it may be in this step, as a circle.
  std::pair<b2Vec2, float> load_grain(const GrainStep& step, const GrainArrays& set,
                                      GrainIndex index, const NeighbourList::Skin& skin);
  void load_forces(const GrainStep& step) const;
  void note_sinking(const GrainStep& step) const;

  GrainIndex first_ = 0;
  GrainIndex end_ = 0;
  b2AABB listed_bounds_{};
  std::size_t deserters_ = 0;
  bool is_airborne_ = false;  ///< All its grains are, so it needs no substeps.
  std::vector<Rover> rovers_;
  GrainRuns runs_;
  PairSet pairs_;
  LiquidBatches liquid_;
  std::vector<FoundPair> left_over_;
  FaceContacts faces_;
  ShapeContacts shapes_;
  ChunkResults results_;
};

}  // namespace salvo
