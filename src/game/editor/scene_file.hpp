#pragma once

#include <filesystem>
#include <optional>

#include "game/editor/document.hpp"

namespace salvo {

/// The tie between a scene and its file on disk.
class SceneFile {
 public:
  /// With an empty path, the scene has no file yet. `version` is the Document's that counts as
  /// saved, if any does.
  SceneFile(std::filesystem::path path, std::optional<std::uint64_t> version);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] bool is_saved(const Document& document) const {
    return document.version() == version_;
  }
  /// Atomic. Throws IoError.
  void save(const Document& document, const std::filesystem::path& path);
  /// True once for each time that something else has written the file.
  bool changed_on_disk();

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
  [[nodiscard]] std::optional<Stamp> stamp() const;

  std::filesystem::path path_;
  std::optional<std::uint64_t> version_;
  std::optional<Stamp> seen_;
};

/// Whether saving `document` over `path` would drop comments that are in that file now.
bool would_lose_comments(const Document& document, const std::filesystem::path& path);

}  // namespace salvo
