#pragma once

#include "game/ui/requests.hpp"
#include "game/ui/timings_panel.hpp"

namespace salvo {

/// The timings card's row of tabs, and below it the open one, which scrolls within `height`.
void draw_timings_tabs(const TimingsView& view, float height, Requests& requests);

}  // namespace salvo
