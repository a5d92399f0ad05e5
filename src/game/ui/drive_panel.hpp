#pragma once

#include "game/ui/ui.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

bool uses_keys(const Scene& scene, KeyPair keys);

/// The keys that the scene's machines are on, as buttons that can be held too. Takes and gives the
/// lower edge of the panels on the left.
float draw_drive_panel(const Simulation& simulation, float top, Ui& ui);

}  // namespace salvo
