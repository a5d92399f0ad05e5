#pragma once

#include "game/editor/selection.hpp"

namespace salvo {

/// Adds copies of some of `from` to `scene`, where the originals are, and gives them. Joints come
/// with their bodies. The cannon and the frame are neither copied nor erased.
Selection copy_items(const Scene& from, const Selection& selection, Scene& scene);

/// Joints go with their bodies, and what a switch ran is left to run by itself.
void erase_items(Scene& scene, const Selection& selection);

}  // namespace salvo
