#pragma once

#include "game/ui/widgets.hpp"
#include "world/scene/scene.hpp"

namespace salvo {

/// A small picture of a scene as it starts, in the current window.
void draw_miniature(const Scene& scene, const Area& area);

}  // namespace salvo
