#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "flight/grains/grain.hpp"
#include "flight/grains/grain_rules.hpp"

namespace salvo {

/// A grain's place in the working set.
using GrainIndex = std::uint32_t;

/// These two are what the pair solvers read, each in one load.
struct alignas(16) GrainMotion {
  b2Vec2 offset{0, 0};  ///< From its anchor.
  b2Vec2 velocity{0, 0};
};
struct alignas(16) GrainCarry {
  float pressure = 0;  ///< Of a liquid, in N/m.
  float density = 0;
  /// Between substeps, the velocity that its contacts gave it in the last, which the next starts
  /// by giving again. Within one, its velocity but for its contacts.
  b2Vec2 velocity{0, 0};
};

/// Bits of `WorkingSet::flags`.
namespace grain_flag {
inline constexpr std::uint8_t wall = 1U << 0U;  ///< Asleep, and here for others to rest on.
inline constexpr std::uint8_t has_neighbour = 1U << 1U;
inline constexpr std::uint8_t touched_grain = 1U << 2U;
inline constexpr std::uint8_t near_shape = 1U << 3U;
inline constexpr std::uint8_t near_moving_shape = 1U << 4U;
inline constexpr std::uint8_t touched_shape = 1U << 5U;
/// It has hit something, and ends after this step.
inline constexpr std::uint8_t spent = 1U << 6U;
inline constexpr std::uint8_t reported = 1U << 7U;  ///< It has had a hit in this step.
}  // namespace grain_flag

/// The grains that take part in one step, sorted by where they are, in the form that is solved.
struct WorkingSet {
  /// Consecutive grains that one thread takes. The number is fixed, so no result depends on
  /// threads.
  static constexpr std::uint32_t chunk_size = 2048;

  [[nodiscard]] GrainIndex size() const { return static_cast<GrainIndex>(slot.size()); }
  [[nodiscard]] std::size_t chunk_count() const { return (size() + chunk_size - 1) / chunk_size; }
  [[nodiscard]] GrainState& grain(GrainIndex index) const { return grains[slot[index]]; }
  [[nodiscard]] bool has(GrainIndex index, std::uint8_t flag) const {
    return (flags[index] & flag) != 0;
  }
  /// A record past the grains', for lanes that have no pair. Each chunk has one, on a cache line of
  /// its own, and so has the set of pairs between chunks.
  [[nodiscard]] GrainIndex spare_for(std::size_t chunk) const {
    return size() + 4 * static_cast<GrainIndex>(chunk + 1);
  }
  void reserve(std::size_t count) {
    const std::size_t with_spares = count + 4 * (count / chunk_size + 3);
    slot.reserve(count);
    kind.reserve(count);
    flags.reserve(count);
    motion.reserve(with_spares);
    carry.reserve(with_spares);
  }
  /// Makes room for the grains that `slot` lists.
  void fit(bool with_forces) {
    if (with_forces) force.reserve(slot.capacity());
    force.resize(with_forces ? size() : 0);
    kind.resize(size());
    flags.resize(size());
    motion.resize(spare_for(chunk_count()) + 1);
    carry.resize(motion.size());
    std::fill(motion.begin() + size(), motion.end(), GrainMotion{});
    std::fill(carry.begin() + size(), carry.end(), GrainCarry{});
  }
  /// Changes a velocity once, and not again in the next substep as a contact's impulse does.
  void nudge(GrainIndex index, b2Vec2 change) {
    motion[index].velocity += change;
    carry[index].velocity += change;
  }
  /// The part of a grain's velocity that its lasting contacts have given it in this substep. No
  /// bounce may return that: pressed against something, it would gain more each time.
  [[nodiscard]] b2Vec2 pressed(GrainIndex index) const {
    return motion[index].velocity - carry[index].velocity;
  }
  /// As it is at this moment of the step.
  [[nodiscard]] Shot shot_at(GrainIndex index, const ShotClock& clock) const {
    Shot shot = grain(index).as_shot(clock);
    shot.previous_position = shot.position;
    shot.position = grain(index).anchor + motion[index].offset;
    shot.velocity = motion[index].velocity;
    return shot;
  }

  std::span<GrainState> grains;
  std::vector<std::uint32_t> slot;  ///< In `grains`.
  std::vector<KindId> kind;
  std::vector<std::uint8_t> flags;
  std::vector<GrainMotion> motion;
  std::vector<GrainCarry> carry;
  std::vector<b2Vec2> force;  ///< Empty if each kind is under one force.
};

/// The working set's arrays, by value. A hot loop reads them from one of these, since the compiler
/// must assume that any store to a byte may have moved a vector.
struct GrainArrays {
  GrainState* grains;
  const std::uint32_t* slot;
  const GrainKind* kinds;
  const KindId* kind;
  std::uint8_t* flags;
  GrainMotion* motion;
  GrainCarry* carry;

  [[nodiscard]] GrainState& grain(GrainIndex index) const { return grains[slot[index]]; }
  [[nodiscard]] const GrainKind& kind_of(GrainIndex index) const { return kinds[kind[index]]; }
  /// A large pile does not fit the cache, and its grains are read in no order that can be guessed.
  void prefetch(GrainIndex index) const {
    __builtin_prefetch(&grain(index));
    __builtin_prefetch(&grain(index).warm_start);
    __builtin_prefetch(&grain(index).stiffness_scale);
  }
  [[nodiscard]] bool has(GrainIndex index, std::uint8_t flag) const {
    return (flags[index] & flag) != 0;
  }
};

/// What every part of the solver works with during one step.
struct GrainStep {
  const ShotContext& context;
  const GrainRules& rules;
  WorkingSet& set;

  [[nodiscard]] const GrainKind& kind_of(GrainIndex index) const { return rules[set.kind[index]]; }
  /// For the whole step.
  [[nodiscard]] FreeFlight flight_of(GrainIndex index) const {
    const FreeFlight& flight = kind_of(index).step;
    return set.force.empty() ? flight : flight.under(set.force[index]);
  }
  [[nodiscard]] GrainArrays arrays() const {
    return {set.grains.data(), set.slot.data(),   rules.kinds().data(), set.kind.data(),
            set.flags.data(),  set.motion.data(), set.carry.data()};
  }
};

}  // namespace salvo
