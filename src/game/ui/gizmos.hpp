#pragma once

#include "game/editor/editor.hpp"
#include "game/render/camera.hpp"

namespace salvo {

/// How near the pointer must be to something, in metres at this zoom.
inline float pointer_slack_m(const Camera& camera) {
  return 4 / camera.scale();
}

/// Where the pointer is in the world, unless it is on a panel.
std::optional<b2Vec2> pointed_place(const Camera& camera);

/// Over the scene's bodies in edit mode: the grid, the things that have no body, and the selection.
void draw_gizmos(const Editor& editor, const Camera& camera);

}  // namespace salvo
