#pragma once

#include "benchmarks/targets.hpp"

namespace salvo::benchmark {

/// Each prints a Markdown table.
void bulk_flight(Targets& targets);
void local_work(Targets& targets);
void earth_and_fire(Targets& targets);
void editing(Targets& targets);
void flight_modes(Targets& targets);
void crowd_frames(Targets& targets);
void game_features(Targets& targets);
void history(Targets& targets);
void large_worlds(Targets& targets);
void level_frames(Targets& targets);
void live_resize(Targets& targets);
void pool_operations(Targets& targets);
void recording_cost(Targets& targets);

}  // namespace salvo::benchmark
