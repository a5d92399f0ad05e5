#pragma once

#include "game/ui/form.hpp"

namespace salvo {

/// The inspector's fields for the scene as a whole.
void inspect_scene(const Scene& scene, Form& form);
void inspect_corners(b2AABB& box, Form& form);

}  // namespace salvo
