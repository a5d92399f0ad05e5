#pragma once

namespace salvo::benchmark {

/// Each prints a Markdown table.
void editing();
void flight_modes();
void level_frames();
void recording_cost();

}  // namespace salvo::benchmark
