#pragma once

#include <functional>
#include <map>
#include <string>

#include "game/render/sdl_handles.hpp"

namespace salvo {

/// Pictures of the shipped scenes in full swing, from `assets/stills`. Many of those scenes start
/// empty, and take too long to run for the gallery to draw them itself.
class Stills {
 public:
  explicit Stills(SDL_Renderer& renderer) : renderer_(renderer) {}

  /// Twice as wide as it is high, and read on first use. Null if the scene has none.
  SDL_Texture* of(const std::string& scene_id);

 private:
  SDL_Renderer& renderer_;
  std::map<std::string, SdlOwned<SDL_Texture>, std::less<>> textures_;
};

}  // namespace salvo
