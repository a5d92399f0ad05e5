#pragma once

#include "lab/report/card.hpp"

namespace salvo {

/// Frame time against time, with the slowest frames and the changes of setting marked, and a key.
void draw_timings_graph(const RunCard& run, float height);

}  // namespace salvo
