#pragma once

#include <cstdint>
#include <vector>

#include "flight/grains/pair_batches.hpp"

namespace salvo {

/// Contacts between solid grains, by the equations of ContactSpring. Impulses are stored over the
/// effective mass, as changes of velocity.
///
/// Grains that touch do not spin: discs that were
/// free to would roll off each other, where the angular grains of real sand interlock.
class SandPairs {
 public:
  void reserve(std::size_t pairs);
  void clear(GrainIndex spare);
  /// False if there is no colour left for it.
  bool add(GrainIndex a, GrainIndex b, std::uint32_t& colours_of_a, std::uint32_t& colours_of_b) {
    return batches_.add(a, b, colours_of_a, colours_of_b);
  }
  void finish() { batches_.finish(); }
  /// Once all are added.
  void prepare(const GrainStep& step);

  /// One substep.
  void solve(const GrainStep& step, std::vector<Hit>& hits);
  /// Flags the grains that touch. remember() does so too.
  void note_touches(const GrainStep& step);
  /// Leaves each contact's force with one of its grains, for the next step.
  void remember(const GrainStep& step);

 private:
  /// `b` keeps the force from step to step.
  struct Batch : PairBatch {
    using PairBatch::PairBatch;
    PerLane<float> apart_x, apart_y;  ///< From a's anchor to b's.
    PerLane<float> touching_m;
    PerLane<float> share_of_a;  ///< Of a change in their relative velocity.
    PerLane<float> friction;
    /// What the contact adds to b's velocity relative to a's, in each substep.
    PerLane<float> push_x, push_y;
  };
  /// Two grains that may collide in this step. That is solved at its moment, by Newton's law of
  /// restitution: they part at e times the speed at which they met.
  struct Collision {
    GrainIndex a, b;
    b2Vec2 apart;
    float touching_m;
  };
  /// A grain that collides keeps its old velocity until that moment, and is moved by the
  /// difference.
  struct Correction {
    GrainIndex grain;
    b2Vec2 travel;
  };

  /// Gives a bit for each pair that may collide, or has been fired into each other.
  template <class Lanes>
  static unsigned prepare_lanes(const GrainStep& step, const GrainArrays& set, Batch& batch,
                                std::uint32_t first);
  void note_meeting(const GrainStep& step, Batch& batch, int lane);
  template <class Lanes>
  static void solve_lanes(Batch& batch, std::uint32_t first, GrainMotion* motion,
                          float per_substep);
  /// True once it has happened.
  bool collide(const GrainStep& step, const Collision& collision, std::vector<Hit>& hits);

  PairBatches<Batch> batches_;
  std::vector<Collision> collisions_;
  std::vector<Correction> corrections_;
};

}  // namespace salvo
