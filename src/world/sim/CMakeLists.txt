salvo_library(sim
  SOURCES blast.cpp cannon.cpp debris.cpp destruction.cpp emitters.cpp fills.cpp hand.cpp headroom.cpp impacts.cpp joints.cpp
          level_state.cpp props.cpp sandbox.cpp settings.cpp simulation.cpp state_hash.cpp tick_budget.cpp piercing.cpp
          drives.cpp homing.cpp kinds.cpp rubble.cpp spout.cpp switches.cpp thread_pool.cpp threads.cpp
  PUBLIC salvo::scene)
