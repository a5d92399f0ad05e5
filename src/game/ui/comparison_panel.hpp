#pragma once

#include "game/ui/ui.hpp"
#include "lab/bench/comparison.hpp"
#include "support/sliced_work.hpp"

namespace salvo {

/// The card that compares two passes, or the progress toward it. It asks for Navigation::left to
/// go back to the first pass, and Navigation::back to cancel or to play on.
void draw_comparison_panel(const SlicedWork& work, const ComparisonResult& result, Ui& ui);

}  // namespace salvo
