#pragma once

#include "render/camera.hpp"
#include "render/canvas.hpp"
#include "sim/props.hpp"

namespace salvo {

/// `alpha` is how far through the last tick to show them, 0 to 1.
void paint_props(Canvas& canvas, const Camera& camera, std::span<const Prop> props, float alpha);

}  // namespace salvo
