#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace salvo {

inline constexpr std::size_t megabyte = std::size_t{1} << 20;

/// The bytes of a file. Throws InputError if it cannot be read or is longer than `limit_bytes`;
/// `what` names the sort of file in that message.
std::string read_file(const std::filesystem::path& path, std::size_t limit_bytes,
                      std::string_view what);

/// Takes a long text a piece at a time.
using TextSink = std::function<void(std::string_view)>;

enum class IfExists : std::uint8_t { refuse, replace };

/// A regular file or a link to one, but not one that is open elsewhere under a name like
/// /dev/stdout.
bool is_plain_file(const std::filesystem::path& path);

/// Makes missing folders and checks that `path` can be written, so that a long run does not find
/// out at its end. Throws InputError for a refused overwrite and IoError for the rest.
void prepare_output(const std::filesystem::path& path, IfExists if_exists);

/// Leaves either the old file or the new one, whole, whenever the process or the disk gives out.
/// Makes missing folders. Throws IoError.
void write_file_atomically(const std::filesystem::path& path, std::string_view bytes);
/// For a text too long to hold: `produce` calls its argument with each piece.
void write_file_atomically(const std::filesystem::path& path,
                           const std::function<void(const TextSink&)>& produce);

/// A file that is written a piece at a time, with no buffering of its own.
class OutputFile {
 public:
  /// Throws IoError, as does append().
  OutputFile(std::filesystem::path path, IfExists if_exists);
  /// As above, but a file that is there is replaced only once `beginning` is safely written.
  OutputFile(std::filesystem::path path, IfExists if_exists, std::string_view beginning);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  /// If the disk fills part-way, the part is taken back.
  void append(std::string_view bytes);
  void sync();

 private:
  std::filesystem::path path_;
  int descriptor_ = -1;
  std::int64_t length_ = 0;
};

/// While one lives, other processes wait for theirs on the folder of `file`, which it makes. If
/// that cannot be done it does nothing, and leaves the write that follows to report why.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& file);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int descriptor_ = -1;
};

}  // namespace salvo
