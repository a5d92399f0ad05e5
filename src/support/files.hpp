#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "platform/file.hpp"

namespace salvo {

inline constexpr std::size_t megabyte = std::size_t{1} << 20;

/// The bytes of a file. Throws InputError if it cannot be read or is longer than `limit_bytes`;
/// `what` names the sort of file in that message. `after_block` may abandon a long read by
/// throwing.
std::string read_file(const std::filesystem::path& path, std::size_t limit_bytes,
                      std::string_view what, const std::function<void()>& after_block = {});

/// Takes a long text a piece at a time.
using TextSink = std::function<void(std::string_view)>;

/// Calls its argument with each piece of a text too long to hold.
using TextSource = std::function<void(const TextSink&)>;

/// Makes the missing folders above `path`; those that lead into the user's own folders are private.
/// Throws IoError, as does everything below.
void make_folder_for(const std::filesystem::path& path);
/// Precondition: its folder has been made.
void check_writable(const std::filesystem::path& path);

/// Leaves either the old file or the new one, whole, whenever the process or the disk gives out.
/// This is for a file that Salvo keeps for itself, or that the user has agreed to replace; any
/// other is an Output.
void write_file_atomically(const std::filesystem::path& path, std::string_view bytes);

/// A file that is written a piece at a time, with no buffering of its own.
class OutputFile {
 public:
  /// Given the name that a finished file is about to take, gives the name that it should.
  using ChooseName = std::function<std::filesystem::path(const std::filesystem::path&)>;

  /// Writes a file under a hidden name, making missing folders, and then moves it into place.
  static OutputFile write(const std::filesystem::path& path, const TextSource& produce,
                          const ChooseName& choose_name);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// If the disk fills part-way, the part is taken back, unless it went to a stream.
  void append(std::string_view bytes);
  /// Waits until what was appended would survive a power cut.
  void sync() const;

 private:
  OutputFile(std::filesystem::path path, platform::File file, bool stream);

  std::filesystem::path path_;
  platform::File file_;
  bool stream_;
  std::int64_t length_ = 0;
};

/// While one lives, other processes wait for theirs on the folder of `file`, which it makes. If
/// that cannot be done it does nothing, and leaves the write that follows to report why.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& file);

 private:
  platform::File lock_;
};

}  // namespace salvo
