#pragma once

#include <salvo/flight/forces.hpp>

#include "game/render/camera.hpp"
#include "game/render/canvas.hpp"

namespace salvo {

/// Rings that sink into each well or rise from it, and streaks that drift through each wind zone.
/// `ticks` is the simulation's age, so that they stand still while it does.
void paint_fields(Canvas& canvas, const Camera& camera, const Fields& fields, double ticks);

}  // namespace salvo
