#include "scene/scene_catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scene/scene_reader.hpp"
#include "support/errors.hpp"
#include "support/locations.hpp"
#include "support/text.hpp"

namespace salvo {
namespace fs = std::filesystem;

std::vector<std::string> shipped_scenes() {
  std::vector<std::string> scenes;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(assets_folder() / "scenes", ignored)) {
    if (entry.path().extension() == ".toml") scenes.push_back(entry.path().stem().string());
  }
  std::sort(scenes.begin(), scenes.end());
  return scenes;
}

Scene load_scene(const std::string& path_or_name) {
  std::error_code ignored;
  const bool exists = fs::exists(path_or_name, ignored);
  if (exists && !fs::is_directory(path_or_name, ignored)) return read_scene(path_or_name);

  const std::vector<std::string> shipped = shipped_scenes();
  const std::string name = lower_case(path_or_name);
  if (std::find(shipped.begin(), shipped.end(), name) != shipped.end()) {
    return read_scene(assets_folder() / "scenes" / (name + ".toml"));
  }
  if (shipped.empty()) {
    throw InputError(
        fmt::format("{}: no such scene file, and the shipped scenes are missing from {}. "
                    "Install Salvo again.",
                    path_or_name, assets_folder().string()));
  }
  const std::vector<std::string_view> choices(shipped.begin(), shipped.end());
  throw InputError(fmt::format("{}: {}. Give the path of a scene file, or a shipped scene: {}.",
                               path_or_name, exists ? "this is a folder" : "no such file or scene",
                               list_choices(choices)));
}

}  // namespace salvo
