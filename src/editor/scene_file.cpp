#include "editor/scene_file.hpp"

#include <unistd.h>

#include <utility>

#include "scene/scene_reader.hpp"
#include "support/errors.hpp"
#include "support/locations.hpp"
#include "support/text.hpp"

namespace salvo {
namespace fs = std::filesystem;

SceneFile::SceneFile(fs::path path, std::string text)
    : path_(std::move(path)), text_(std::move(text)), seen_(stamp()) {}

void SceneFile::save(const Scene& scene, const fs::path& path) {
  write_file_atomically(path, scene.source);
  *this = {path, scene.source};
}

bool SceneFile::changed_on_disk() {
  const auto now = stamp();
  // While an editor replaces a file it may be missing for a moment.
  return now && now != std::exchange(seen_, now);
}

std::optional<SceneFile::Stamp> SceneFile::stamp() const {
  std::error_code error;
  const Stamp found{fs::last_write_time(path_, error), fs::file_size(path_, error)};
  return error ? std::nullopt : std::optional(found);
}

bool would_lose_comments(const Scene& scene, const fs::path& path) {
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return false;
  try {
    const std::string text = decode_text(read_file(path, max_scene_file_bytes, "scene"));
    return text != scene.source && has_comments(text);
  } catch (const InputError&) {
    return true;  // It cannot be read, so they cannot be ruled out.
  }
}

fs::path autosave_path() {
  return user_data_folder() / "autosave" / (std::to_string(getpid()) + ".toml");
}

std::optional<fs::path> orphaned_autosave() {
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(autosave_path().parent_path(), ignored)) {
    const fs::path owner = "/proc" / entry.path().stem();
    const bool owner_runs = fs::exists(owner, ignored) && entry.path() != autosave_path();
    if (entry.path().extension() == ".toml" && !owner_runs) return entry.path();
  }
  return std::nullopt;
}

}  // namespace salvo
