#include "flight/grains/grain_runs.hpp"

#include "flight/geometry/lanes.hpp"

namespace salvo {
namespace {

/// Both of a grain's records have its velocity in the last two lanes.
using GrainRecord = FourLanes::Floats;

GrainRecord with_velocity_of(const GrainRecord& record, const GrainRecord& other) {
  return lanes::pick<0, 1, 6, 7>(record, other);
}

[[gnu::always_inline]] inline void accelerate_grain(const GrainArrays& set, GrainIndex index,
                                                    const FreeFlight& flight) {
  const auto motion = lanes::load<GrainRecord>(&set.motion[index]);
  const auto carry = lanes::load<GrainRecord>(&set.carry[index]);
  const GrainRecord free = flight.accelerated(motion);
  lanes::store(&set.motion[index], with_velocity_of(motion, free + carry));
  lanes::store(&set.carry[index], with_velocity_of(carry, free));
}

}  // namespace

void GrainRuns::find(const GrainStep& step, GrainIndex first, GrainIndex end) {
  const GrainArrays set = step.arrays();
  first_ = first;
  lengths_.clear();
  while (first < end) {
    GrainIndex next = first + 1;
    while (next < end && set.kind[next] == set.kind[first] &&
           set.has(next, grain_flag::wall) == set.has(first, grain_flag::wall))
      ++next;
    lengths_.push_back(static_cast<std::uint16_t>(next - first));
    first = next;
  }
}

template <class Visit>
void GrainRuns::for_each_awake(const GrainArrays& set, const Visit& visit) const {
  GrainIndex first = first_;
  for (const std::uint16_t length : lengths_) {
    const GrainIndex end = first + length;
    if (!set.has(first, grain_flag::wall)) {
      visit(first, end);
    } else {
      for (GrainIndex index = first; index < end; ++index)
        set.motion[index].velocity = set.carry[index].velocity = {0, 0};
    }
    first = end;
  }
}

void GrainRuns::accelerate(const GrainStep& step) const {
  const GrainArrays set = step.arrays();
  const std::span<const b2Vec2> forces = step.set.force;
  for_each_awake(set, [set, forces](GrainIndex first, GrainIndex end) {
    const FreeFlight flight = set.kind_of(first).substep;
    if (forces.empty()) {
      for (GrainIndex index = first; index < end; ++index) accelerate_grain(set, index, flight);
    } else {
      for (GrainIndex index = first; index < end; ++index)
        accelerate_grain(set, index, flight.under(forces[index]));
    }
  });
}

void GrainRuns::move(const GrainStep& step) const {
  const GrainArrays set = step.arrays();
  const float substep_s = step.rules.substep_s();
  for_each_awake(set, [set, substep_s](GrainIndex first, GrainIndex end) {
    const GrainRecord time{substep_s, substep_s, 0, 0};
    for (GrainIndex index = first; index < end; ++index) {
      const auto motion = lanes::load<GrainRecord>(&set.motion[index]);
      const auto carry = lanes::load<GrainRecord>(&set.carry[index]);
      const GrainRecord velocity = lanes::pick<2, 3, 2, 3>(motion, motion);
      lanes::store(&set.motion[index], motion + time * velocity);
      lanes::store(&set.carry[index], with_velocity_of(carry, motion - carry));
    }
  });
}

}  // namespace salvo
