#pragma once

#include <cstdint>
#include <filesystem>
#include <system_error>

namespace salvo::platform {

inline std::filesystem::path folder_of(const std::filesystem::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

/// Where `path` leads if it is a symbolic link, whether or not anything is there.
std::filesystem::path link_target(const std::filesystem::path& path);

/// A device, a pipe, or a file that is open already, as standard output is. These are added to, and
/// never replaced.
bool is_stream(const std::filesystem::path& path);

/// Why `path` could not be written or replaced, if it could not.
std::error_code check_write_access(const std::filesystem::path& path);

/// Renames in one step, over any file of that name, and waits until the new name would survive a
/// power cut. Both are on one disk.
std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to);

enum class Access : std::uint8_t { usual, owner_only };
/// Makes one folder. That something has its name already is no error.
std::error_code make_folder(const std::filesystem::path& folder, Access access);

}  // namespace salvo::platform
