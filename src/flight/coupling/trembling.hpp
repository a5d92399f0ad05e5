#pragma once

#include <span>

#include "flight/coupling/bath.hpp"

namespace salvo {

/// A puddle is too few particles to be a liquid. The level that they tell of is noisy, and those
/// that are pinched under a body are springs, so the two can keep each other trembling for ever.
///
/// This counts a step for an island. One that has been awake among the same particles for longer
/// than any takes to come to rest, and is slow and has no joints, is held asleep for long enough
/// that they can sleep too. A blow still wakes it, and if they flow on, so does it.
void lull_if_trembling(const GrainStep& step, BodyCopies& bodies, std::span<const Bather> bathers,
                       std::span<const Member> members);

}  // namespace salvo
