#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <ctime>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "support/background_work.hpp"

namespace salvo {

enum class UserFileKind : std::uint8_t { scene, recording, replay, screenshot, report };

struct UserFile {
  std::filesystem::path path;
  UserFileKind kind;
  std::time_t saved_at;
  bool is_deleted = false;  ///< It is in the trash.
};

/// The folders of the data folder whose files are not among the player's in the usual way.
inline constexpr const char* trash_folder_name = "trash";
inline constexpr const char* autosave_folder_name = "autosave";

/// What a file at this place within the data folder is. Nothing if it is hidden, is Salvo's own, or
/// only goes with another.
std::optional<UserFileKind> kind_kept_at(const std::filesystem::path& place);

/// What the player knows a file by, wherever it is listed: its name without the usual extension.
std::string name_of_file(const std::filesystem::path& path);

/// All in a data folder, newest first.
std::vector<UserFile> list_user_files(const std::filesystem::path& data_folder);

/// Nothing if there is no such file.
std::optional<std::time_t> time_saved(const std::filesystem::path& path);

/// What a file says of itself. Each part is missing where it cannot be told cheaply.
struct FileDetails {
  std::string scene;
  std::optional<double> length_s;
};

/// Reads only a few kilobytes, however long the file is, and does not throw at a damaged one.
FileDetails details_of(const UserFile& file);

/// The files in a data folder, newest first. They are listed in the background,
/// and their details are then read in that order, so that thousands hold up no frame.
class UserFiles {
 public:
  explicit UserFiles(std::filesystem::path data_folder);

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] bool is_listed() const { return listed_; }
  /// Empty until is_listed().
  [[nodiscard]] std::span<const UserFile> files() const {
    return listed_ ? files_ : std::span<const UserFile>();
  }
  /// Null until they have been read.
  [[nodiscard]] const FileDetails* details(std::size_t index) const {
    return index < detailed_ ? &details_[index] : nullptr;
  }

 private:
  void list();
  /// Returns whether there is more to read.
  bool read_next();

  std::filesystem::path folder_;
  std::vector<UserFile> files_;
  std::vector<FileDetails> details_;
  std::atomic<bool> listed_ = false;
  std::atomic<std::size_t> detailed_ = 0;
  BackgroundWork reading_;
};

}  // namespace salvo
