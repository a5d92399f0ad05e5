#pragma once

#include <filesystem>
#include <string>

#include "game/profile/profile.hpp"
#include "world/scene/scene.hpp"

namespace salvo {

struct GalleryCard {
  enum class Shelf : std::uint8_t { yours, shipped, benchmarks };

  Shelf shelf;
  Scene scene;                      ///< Only a name, if the file is too large to read at a glance.
  std::filesystem::path file = {};  ///< Empty for a shipped one.
  BestResult best = {};
  std::string id = {};  ///< Of a shipped one.
};

}  // namespace salvo
