#pragma once

#include "benchmarks/contest.hpp"

namespace salvo::benchmark {

/// Adds velocity to position for `count` shots and does nothing else: the floor for any tick.
Runner bare_position_update(std::size_t count);

/// The scene in Chipmunk2D, with its spatial hash and pooled bodies. Precondition: the scene has
/// static boxes only, and one emitter of shots that end on a hit.
Runner chipmunk_peer(const Scene& scene);

/// The scene in Matter.js under Node.js, if SALVO_MATTER names a folder that has the package. The
/// same precondition. Each tick is a round trip through a pipe.
std::optional<Runner> matter_peer(const Scene& scene);

}  // namespace salvo::benchmark
