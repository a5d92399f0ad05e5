#pragma once

#include "game/ui/ui.hpp"
#include "lab/bench/comparison.hpp"
#include "support/sliced_work.hpp"

namespace salvo {

/// The card that compares two passes, or the progress toward it. It asks for Navigation::left to
/// try another pool, and Navigation::back to play on.
void draw_comparison_panel(const SlicedWork& work, const ComparisonResult& result, float free_width,
                           Ui& ui);

}  // namespace salvo
