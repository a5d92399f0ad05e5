#include "platform/paths.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <charconv>
#include <string>
#include <tuple>

#include "platform/file.hpp"
#include "platform/posix/posix.hpp"

namespace salvo::platform {
namespace fs = std::filesystem;
namespace {

/// Such as /proc/self/fd/1, which stands for an open file and only looks like a link to its name.
bool is_descriptor_link(const fs::path& path) {
  std::error_code ignored;
  const fs::path folder = fs::canonical(folder_of(path), ignored);
  return folder.filename() == "fd" && folder.native().starts_with("/proc/");
}

}  // namespace

std::optional<int> own_descriptor(const fs::path& path) {
  std::error_code ignored;
  const fs::path target = link_target(path);
  if (fs::equivalent(folder_of(target), "/proc/self/fd", ignored)) {
    const std::string name = target.filename();
    int number = 0;
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
    if (error != std::errc() || end != name.data() + name.size()) return std::nullopt;
    return number;
  }
  for (const int standard : {STDOUT_FILENO, STDERR_FILENO}) {
    if (fs::is_regular_file(path, ignored) &&
        fs::equivalent(path, "/proc/self/fd/" + std::to_string(standard), ignored))
      return standard;
  }
  return std::nullopt;
}

fs::path link_target(const fs::path& path) {
  constexpr int most_links = 40;  // As the kernel allows.
  std::error_code ignored;
  fs::path target = path;
  for (int i = 0; i < most_links && fs::is_symlink(target, ignored); ++i) {
    if (is_descriptor_link(target)) break;
    target = target.parent_path() / fs::read_symlink(target, ignored);
  }
  return target;
}

bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored) || is_descriptor_link(link_target(path)) ||
         own_descriptor(path);
}

std::error_code check_write_access(const fs::path& path) {
  if (const auto own = own_descriptor(path)) {
    const int flags = ::fcntl(*own, F_GETFL);
    const bool writable = flags >= 0 && (flags & O_ACCMODE) != O_RDONLY;
    return writable ? std::error_code() : make_error_code(std::errc::bad_file_descriptor);
  }
  if (std::error_code ignored; fs::is_directory(path, ignored) || !path.has_filename())
    return make_error_code(std::errc::is_a_directory);
  const std::error_code error = error_of(::access(path.c_str(), W_OK));
  if (error && error != std::errc::no_such_file_or_directory) return error;
  if (is_stream(path)) return {};
  const fs::path folder = folder_of(link_target(path));
  return error_of(::access(folder.c_str(), W_OK));
}

std::error_code replace_file(const fs::path& from, const fs::path& to) {
  std::error_code error;
  fs::rename(from, to, error);
  if (error) return error;

  // Some file systems cannot sync a folder, and the file has its name all the same.
  const File folder = File::open_to_read(folder_of(to), error);
  if (!error) std::ignore = folder.sync();
  return {};
}

std::error_code make_folder(const fs::path& folder, Access access) {
  if (::access(folder.c_str(), F_OK) == 0) return {};
  const std::error_code error =
      error_of(::mkdir(folder.c_str(), access == Access::owner_only ? 0700 : 0777));
  return error == std::errc::file_exists ? std::error_code() : error;
}

}  // namespace salvo::platform
