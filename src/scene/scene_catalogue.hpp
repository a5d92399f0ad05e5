#pragma once

#include <string>
#include <vector>

#include "scene/scene.hpp"

namespace salvo {

/// The names of the shipped scenes, sorted.
std::vector<std::string> shipped_scenes();

/// Reads a scene from a path, or else the shipped scene of that name. Throws InputError.
Scene load_scene(const std::string& path_or_name);

}  // namespace salvo
