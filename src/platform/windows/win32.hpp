#pragma once

#include <windows.h>

#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

namespace salvo::platform {

/// Why the last call failed. Where POSIX has the same error it is that one, so that messages read
/// alike on every system.
inline std::error_code last_error() {
  const std::error_code error(static_cast<int>(GetLastError()), std::system_category());
  const std::error_condition known = error.default_error_condition();
  if (known.category() != std::generic_category()) return error;
  return {known.value(), std::generic_category()};
}

inline std::error_code error_unless(BOOL succeeded) {
  return succeeded != FALSE ? std::error_code() : last_error();
}

/// Opens a file as POSIX does: others may still read, write, rename and delete it.
inline HANDLE open_shared(const std::filesystem::path& path, DWORD access, DWORD disposition,
                          DWORD attributes = FILE_ATTRIBUTE_NORMAL) {
  return CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                     nullptr, disposition, attributes, nullptr);
}

using OwnedHandle = std::unique_ptr<void, decltype(&CloseHandle)>;
inline OwnedHandle owned(HANDLE handle) {
  return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, &CloseHandle};
}

/// Standard output or standard error, if `path` is the file that it was sent to. Otherwise null.
HANDLE own_handle(const std::filesystem::path& path);

/// As UTF-8, whatever the user's code page.
inline std::string narrow(const std::wstring& text) {
  return std::filesystem::path(text).string();
}

}  // namespace salvo::platform
