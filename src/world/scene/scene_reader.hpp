#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "support/files.hpp"
#include "world/scene/scene.hpp"

namespace salvo {

inline constexpr std::size_t max_scene_file_bytes = 16 * megabyte;

/// What stands in for the shipped files, so that a replay does not change when they do.
struct StoredAssets {
  std::optional<std::string> weapons = {};  ///< The text of weapons.toml.
  std::optional<Materials> materials = {};
  std::optional<std::string> substances = {};  ///< The text of substances.toml.
};

/// Those that a scene was read with.
StoredAssets assets_of(const Scene& scene);

/// `text` is as decode_text gives it. Both throw InputError naming the file, line, key and remedy.
/// `file` is only for that message, and for the scene's name if it has none.
Scene parse_scene(std::string text, const std::string& file, const StoredAssets& stored = {});
Scene read_scene(const std::filesystem::path& path);

}  // namespace salvo
