#pragma once

#include "game/render/canvas.hpp"
#include "game/render/placement.hpp"
#include "support/random.hpp"
#include "world/scene/materials.hpp"

namespace salvo {

/// The material's pattern, so that none is told by colour alone. A face is for sentry_painter.
void paint_pattern(Canvas& canvas, const Placement& body, const MaterialDef& material,
                   Random random);

/// More and longer as `wear` goes from 0 to 1. The same `random` gives the same cracks.
void paint_cracks(Canvas& canvas, const Placement& body, const MaterialDef& material, float wear,
                  Random random);

/// Veins and flecks on terrain. `scale` is window units for each metre.
void paint_veins(Canvas& canvas, const Placement& body, float scale, Random random);

}  // namespace salvo
