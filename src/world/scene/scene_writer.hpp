#pragma once

#include <string>

#include "world/scene/scene.hpp"

namespace salvo {

/// The scene as a person would write it: defaults and unchanged shipped weapons are left out, and
/// each number has just the digits that read back the same. It takes no notice of `scene.source`.
std::string to_toml(const Scene& scene);

/// The text that it was read from, or else to_toml().
inline std::string text_of(const Scene& scene) {
  return scene.source.empty() ? to_toml(scene) : scene.source;
}

}  // namespace salvo
