#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>
#include <string>
#include <string_view>
#include <utility>

// This header is not installed.
namespace salvo {

/// Where the description of a recording goes: beside it, with ".json" added.
std::filesystem::path metadata_path(const std::filesystem::path& recording);

/// A FrameRecorder's file, by the standard library alone. Failure throws std::runtime_error.
class RecordingFile {
 public:
  /// Makes missing folders. Unless `replace`, a name that is taken gives way to a numbered one.
  RecordingFile(std::filesystem::path path, bool replace, std::string_view header);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Writes the description beside the file, unless that is a pipe or a device.
  void describe(std::span<const std::pair<std::string, std::string>> metadata) const;
  /// If the disk fills part-way, the part is taken back.
  void append(std::string_view lines);

 private:
  std::filesystem::path path_;
  std::ofstream stream_;
  std::uintmax_t length_ = 0;
};

}  // namespace salvo
