#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "flight/grains/body_links.hpp"
#include "flight/grains/grain_chunk.hpp"
#include "flight/grains/grain_store.hpp"
#include "flight/grains/seepage.hpp"

namespace salvo {

/// Takes the grains that are awake through one step.
///
/// They are sorted by cell, and cut into chunks that threads take. Pairs and shapes are found once.
/// Then each substep solves every contact once: first those inside each chunk, and then, on one
/// thread, the pairs between chunks and the contacts with moving bodies.
class GrainSolver {
 public:
  explicit GrainSolver(const ShotContext& context) : context_(context) {}

  void reserve(std::size_t grains, bool for_liquid);
  /// Call it first in each step. `live` counts the grains of each kind.
  void prepare(std::span<const std::size_t> live);
  /// A sleeping body among grains that are awake must take part, or it would not notice them go.
  void include(b2Body& body) { bodies_.index_of(body); }
  /// It may reorder the grains. `held_shots` may be null.
  void step(GrainStore& grains, const RestMap& rest, const ObstacleSet* held_shots);

  [[nodiscard]] const GrainRules& rules() const { return rules_; }
  // The results of the latest step:
  [[nodiscard]] std::span<GrainChunk> chunks() { return std::span(chunks_).first(chunk_count_); }
  [[nodiscard]] std::span<const Hit> shared_hits() const { return hits_; }
  [[nodiscard]] std::uint32_t slot_of(GrainIndex index) const { return set_.slot[index]; }

 private:
  template <class Work>
  void for_each_chunk(const Work& work, bool may_ask_filter = false);
  void load(const GrainStep& step, GrainStore& grains, const RestMap& rest);
  void add_shared_pairs(const GrainStep& step);
  void take_substep(const GrainStep& step, bool is_first);

  const ShotContext& context_;
  Phases reserved_for_;
  GrainRules rules_;
  WorkingSet set_;
  CellOrder order_;
  PairSearch search_;
  std::vector<GrainChunk> chunks_;
  std::size_t chunk_count_ = 0;
  bool goes_backwards_ = false;
  PairSet shared_pairs_;
  std::vector<GrainPair> uncoloured_;
  std::vector<PairSet::Colours> colours_;
  std::vector<Hit> hits_;
  BodyCopies bodies_;
  BodyLinks links_;
  Seepage seepage_;
};

}  // namespace salvo
