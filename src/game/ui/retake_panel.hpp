#pragma once

#include "game/ui/ui.hpp"
#include "lab/bench/bench_input.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// Such as "128 bodies, grow" and "8 bodies, drop": of two pools, only what tells them apart.
Label pool_in_words(const Settings& pool, const Settings& other);

struct RetakeView {
  const Simulation& simulation;
  bool stands_still;
  Settings pool_then;
  Settings chosen_pool;
  TickSpan stretch;
  bool pool_changed_later;  ///< In that stretch.
};

/// In the top left corner of `room`. Gives the y of its lower edge.
float draw_retake_panel(const RetakeView& view, const Area& room, Ui& ui);

}  // namespace salvo
