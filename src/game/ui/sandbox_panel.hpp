#pragma once

#include <string>
#include <vector>

#include "game/render/camera.hpp"
#include "game/ui/ui.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// What the sandbox offers, and what has been chosen.
struct Palette {
  HandTool tool;
  float brush_width_m = SetBrush::usual_width_m;
  std::vector<std::string> substances;  ///< The scene's pourable_names().
};

/// The tools and the sliders, in the dock.
void draw_sandbox_panel(const Simulation& simulation, const Palette& chosen, Ui& ui);

/// A ring at the pointer, if the tool has a width.
void draw_brush(const Palette& chosen, const Camera& camera);

}  // namespace salvo
