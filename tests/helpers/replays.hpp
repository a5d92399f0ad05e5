#pragma once

#include <gtest/gtest.h>

#include "lab/session/session.hpp"

namespace salvo::test {

/// Plays one of tests/replays to its end. This is what ties the state hashes to physics_number.
inline void expect_same_physics(Session& session) {
  const Replay& replay = session.player()->replay();
  while (session.simulation().ticks() < replay.ticks) session.tick();
  EXPECT_EQ(replay.physics, physics_number) << "Run tests/replays/record.";
  EXPECT_EQ(session.summary().replay.value().matched_through, replay.ticks)
      << "If the physics has changed, raise physics_number. Then run tests/replays/record.";
}

}  // namespace salvo::test
