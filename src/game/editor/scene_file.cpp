#include "game/editor/scene_file.hpp"

#include <utility>

#include "support/errors.hpp"
#include "support/text.hpp"
#include "world/scene/scene_reader.hpp"
#include "world/scene/toml_text.hpp"

namespace salvo {
namespace fs = std::filesystem;

SceneFile::SceneFile(fs::path path, std::optional<std::uint64_t> version)
    : path_(std::move(path)), version_(version), seen_(stamp()) {}

void SceneFile::save(const Document& document, const fs::path& path) {
  write_file_atomically(path, document.text());
  *this = {path, document.version()};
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

bool would_lose_comments(const Document& document, const fs::path& path) {
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return false;
  try {
    const std::string text = decode_text(read_file(path, max_scene_file_bytes, "scene"));
    return text != document.text() && has_comments(text);
  } catch (const InputError&) {
    return true;  // It cannot be read, so they cannot be ruled out.
  }
}

}  // namespace salvo
