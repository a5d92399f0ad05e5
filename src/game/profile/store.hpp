#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "game/profile/user_files.hpp"

namespace salvo {

/// The player's files, which are those in the data folder. It owns two rules: a file is called
/// saved only once it is durable, and nothing here replaces one file with another.
///
/// On a desktop a write is durable when it returns. In a browser files are in memory, and the page
/// copies them to the browser's storage, which takes time and may fail.
class Store {
 public:
  /// Calls `then` once the files would outlast a crash or a reload: at once if they would already,
  /// and otherwise from a later update(). It is never called if one of them is deleted first.
  void when_durable(std::vector<std::filesystem::path> files, std::function<void()> then);
  /// Once a frame.
  void update();

 private:
  struct Wait {
    std::vector<std::filesystem::path> files;  ///< Those that are not durable yet.
    std::function<void()> then;
  };

  std::vector<Wait> waits_;
};

/// Whether a file written at `path` can become durable. A browser keeps only the data folder.
bool can_be_kept(const std::filesystem::path& path);
/// Where among the player's scenes one with this file's name belongs.
std::filesystem::path place_among_scenes(const std::filesystem::path& path);

/// For a message. In a browser, whose folders are nowhere that the player could look, only the
/// name.
std::string shown_path(const std::filesystem::path& path);

/// With the letters that some system forbids in a name replaced, and not hidden.
std::string portable_file_name(std::string_view name);

// These throw IoError, or InputError with a sentence for the player. A recording's description goes
// wherever the recording does.

struct AddedFile {
  std::filesystem::path path;
  bool is_new;  ///< Otherwise the same bytes were there already.
};
/// Writes `bytes` at `path`, or under a numbered name if a different file is there.
AddedFile add_file(const std::filesystem::path& path, std::string_view bytes);

/// Gives its new path. `name` is as name_of_file() would give it.
std::filesystem::path rename_file(const UserFile& file, std::string_view name);

/// Moves it to the trash, and gives its path there. What has been there for 30 days is dropped.
std::filesystem::path delete_file(const UserFile& file);
/// Gives its path, which is numbered if the old one has been taken meanwhile.
std::filesystem::path restore_file(const UserFile& file);

}  // namespace salvo
