#pragma once

#include <optional>

#include "game/ui/ui.hpp"
#include "lab/bench/bench_result.hpp"
#include "support/sliced_work.hpp"

namespace salvo {

struct BenchView {
  bool shows_figures;                         ///< The tables, in place of the chart.
  std::optional<std::uint32_t> offered_size;  ///< What Navigation::confirm gives the pool.
};

/// The progress of a benchmark of what was just played, and then its result. It asks for
/// Navigation::right to go to the figures, and Navigation::left to come back.
void draw_bench_panel(const SlicedWork& bench, const std::optional<BenchResult>& result,
                      const BenchView& view, Ui& ui);

}  // namespace salvo
