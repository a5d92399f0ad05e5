#pragma once

#include "sim/simulation.hpp"
#include "ui/requests.hpp"

namespace salvo {

/// What a click does in a running world: fire, or something by hand.
using HandTool = std::optional<Meddling>;

/// The hand's tools, and sliders for gravity, wind and the emitters' rate.
void draw_sandbox_panel(const Simulation& simulation, HandTool& tool, Requests& requests);

}  // namespace salvo
