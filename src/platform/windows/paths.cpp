#include "platform/paths.hpp"

#include <optional>
#include <tuple>

#include "platform/windows/win32.hpp"

namespace salvo::platform {
namespace fs = std::filesystem;
namespace {

constexpr DWORD longest_path = 32768;

/// Such as NUL, CON or a named pipe.
bool is_device(const fs::path& path) {
  std::wstring full(longest_path, L'\0');
  GetFullPathNameW(path.c_str(), longest_path, full.data(), nullptr);
  return full.starts_with(LR"(\\.\)");
}

bool has_attribute(const fs::path& path, DWORD attribute) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  return attributes != INVALID_FILE_ATTRIBUTES && (attributes & attribute) != 0;
}

std::optional<std::tuple<DWORD, DWORD, DWORD>> identity_of(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION facts{};
  if (GetFileType(file) != FILE_TYPE_DISK || GetFileInformationByHandle(file, &facts) == FALSE)
    return std::nullopt;
  return std::tuple(facts.dwVolumeSerialNumber, facts.nFileIndexHigh, facts.nFileIndexLow);
}

/// A file cannot be replaced while it is open, and virus scanners open each new one for a moment.
std::error_code move_when_free(const fs::path& from, const fs::path& to) {
  constexpr int tries = 50;
  constexpr DWORD pause_ms = 20;
  constexpr DWORD how = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
  for (int left = tries;; --left) {
    if (MoveFileExW(from.c_str(), to.c_str(), how) != FALSE) return {};
    const bool is_busy =
        GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION;
    if (!is_busy || left == 0) return last_error();
    Sleep(pause_ms);
  }
}

}  // namespace

HANDLE own_handle(const fs::path& path) {
  if (is_device(path)) return nullptr;  // To open a pipe is to connect to it.
  const auto identity = identity_of(owned(open_shared(path, 0, OPEN_EXISTING)).get());
  for (const DWORD standard : {STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
    if (identity && identity == identity_of(GetStdHandle(standard))) return GetStdHandle(standard);
  }
  return nullptr;
}

fs::path link_target(const fs::path& path) {
  if (is_device(path) || !has_attribute(path, FILE_ATTRIBUTE_REPARSE_POINT)) return path;
  std::wstring target(longest_path, L'\0');
  const OwnedHandle file = owned(open_shared(path, 0, OPEN_EXISTING));
  target.resize(GetFinalPathNameByHandleW(file.get(), target.data(), longest_path, 0));
  // Less the prefix for long names, which std::filesystem does not know.
  if (target.starts_with(LR"(\\?\UNC\)")) return LR"(\)" + target.substr(7);
  return target.starts_with(LR"(\\?\)") ? fs::path(target.substr(4)) : path;
}

bool is_stream(const fs::path& path) {
  return is_device(path) || own_handle(path) != nullptr;
}

std::error_code check_write_access(const fs::path& path) {
  if (is_stream(path)) return {};
  if (has_attribute(path, FILE_ATTRIBUTE_DIRECTORY) || !path.has_filename())
    return make_error_code(std::errc::is_a_directory);
  // Access lists have many rules, so the way to know is to try.
  if (!owned(open_shared(path, GENERIC_WRITE, OPEN_EXISTING)) &&
      GetLastError() != ERROR_FILE_NOT_FOUND)
    return last_error();
  const fs::path trial =
      folder_of(link_target(path)) / (".salvo-" + std::to_string(GetCurrentProcessId()));
  const OwnedHandle made =
      owned(open_shared(trial, GENERIC_WRITE, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE));
  return made ? std::error_code() : last_error();
}

std::error_code replace_file(const fs::path& from, const fs::path& to) {
  // Elsewhere a file's being read-only does not keep its name from being taken.
  const DWORD attributes = GetFileAttributesW(to.c_str());
  const bool is_read_only = has_attribute(to, FILE_ATTRIBUTE_READONLY);
  if (is_read_only) SetFileAttributesW(to.c_str(), attributes & ~DWORD{FILE_ATTRIBUTE_READONLY});

  const std::error_code error = move_when_free(from, to);
  if (error && is_read_only) SetFileAttributesW(to.c_str(), attributes);
  return error;
}

std::error_code make_folder(const fs::path& folder, Access /*access*/) {
  // The user's own folders are private already, and what is made in them inherits that.
  if (CreateDirectoryW(folder.c_str(), nullptr) != FALSE) return {};
  return GetLastError() == ERROR_ALREADY_EXISTS ? std::error_code() : last_error();
}

}  // namespace salvo::platform
