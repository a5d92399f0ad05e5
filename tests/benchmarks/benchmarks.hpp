#pragma once

namespace salvo::benchmark {

/// Each prints a Markdown table.
void flight_modes();

}  // namespace salvo::benchmark
