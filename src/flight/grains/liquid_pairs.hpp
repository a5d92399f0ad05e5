#pragma once

#include <cstdint>
#include <vector>

#include "flight/grains/pair_batches.hpp"

namespace salvo {

/// Pairs of which at least one is liquid. A solid grain in one takes up room, and feels the
/// liquid's pressure and viscosity, but has no pressure of its own.
class LiquidPairs {
 public:
  void reserve(std::size_t pairs) { batches_.reserve(pairs); }
  void clear(GrainIndex spare) { batches_.clear(spare); }
  /// False if there is no colour left for it.
  bool add(GrainIndex a, GrainIndex b, std::uint32_t& colours_of_a, std::uint32_t& colours_of_b) {
    return batches_.add(a, b, colours_of_a, colours_of_b);
  }
  void finish() { batches_.finish(); }
  /// Once all are added.
  void prepare(const GrainStep& step);

  /// The first half of a substep: adds to each grain's density, and applies viscosity.
  void measure(const GrainStep& step);
  /// The second, once the pressures are known.
  void press(const GrainStep& step);

 private:
  struct Batch : PairBatch {
    using PairBatch::PairBatch;
    PerLane<float> apart_x, apart_y;  ///< From a's anchor to b's.
    PerLane<float> inverse_reach_squared;
    PerLane<float> density_of_a, density_of_b;  ///< What the other adds, for a kernel of 1.
    /// The same over its density, which makes the two's changes of momentum equal and opposite.
    PerLane<float> response_of_a, response_of_b;
  };

  template <class Lanes>
  static void prepare_lanes(const GrainArrays& set, Batch& batch, std::uint32_t first);
  template <class Lanes>
  static void measure_lanes(const Batch& batch, std::uint32_t first, GrainMotion* motion,
                            GrainCarry* carry, float substep_s, float viscosity);
  template <class Lanes>
  static void press_lanes(const Batch& batch, std::uint32_t first, GrainMotion* motion,
                          GrainCarry* carry, float substep_s);

  PairBatches<Batch> batches_;
};

/// Turns the density of liquid particles into pressure. Precondition: all of it has been added.
void set_pressures(const GrainStep& step, GrainIndex first, GrainIndex end, bool is_first_substep);

}  // namespace salvo
