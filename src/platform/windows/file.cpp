#include "platform/file.hpp"

#include <algorithm>

#include "platform/windows/win32.hpp"

namespace salvo::platform {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t most_bytes_at_once = 1U << 30U;

/// INVALID_HANDLE_VALUE comes out as File::closed.
std::intptr_t checked(HANDLE handle, std::error_code& error) {
  error = handle == INVALID_HANDLE_VALUE ? last_error() : std::error_code();
  return reinterpret_cast<std::intptr_t>(handle);
}

HANDLE handle_of(std::intptr_t number) {
  return reinterpret_cast<HANDLE>(number);  // NOLINT(performance-no-int-to-ptr): it is no address.
}

std::error_code lock_first_byte(HANDLE file, DWORD flags) {
  OVERLAPPED from_start{};
  if (LockFileEx(file, LOCKFILE_EXCLUSIVE_LOCK | flags, 0, 1, 0, &from_start) != FALSE) return {};
  return GetLastError() == ERROR_LOCK_VIOLATION ? make_error_code(std::errc::operation_would_block)
                                                : last_error();
}

}  // namespace

File::~File() {
  if (is_open()) CloseHandle(handle_of(handle_));
}

File File::open_to_read(const fs::path& path, std::error_code& error) {
  File file(checked(open_shared(path, GENERIC_READ, OPEN_EXISTING), error));
  if (std::error_code ignored; error && fs::is_directory(path, ignored))
    error = make_error_code(std::errc::is_a_directory);
  return file;
}

File File::create_new(const fs::path& path, std::error_code& error) {
  return File(checked(open_shared(path, GENERIC_WRITE, CREATE_NEW), error));
}

File File::open_stream(const fs::path& path, std::error_code& error) {
  HANDLE own = own_handle(path);
  if (own == nullptr) return File(checked(open_shared(path, GENERIC_WRITE, OPEN_EXISTING), error));
  HANDLE copy = nullptr;
  HANDLE process = GetCurrentProcess();
  const BOOL copied =
      DuplicateHandle(process, own, process, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS);
  return File(checked(copied != FALSE ? copy : INVALID_HANDLE_VALUE, error));
}

File File::try_lock(const fs::path& path, std::error_code& error) {
  File file(checked(open_shared(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS), error));
  if (!error) error = lock_first_byte(handle_of(file.handle_), LOCKFILE_FAIL_IMMEDIATELY);
  return error ? File() : std::move(file);
}

File File::lock_folder(const fs::path& folder, std::error_code& error) {
  // Windows locks only files, so one stands for the folder.
  File file(checked(open_shared(folder / ".lock", GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS,
                                FILE_ATTRIBUTE_HIDDEN),
                    error));
  if (!error) error = lock_first_byte(handle_of(file.handle_), 0);
  return error ? File() : std::move(file);
}

std::size_t File::read(std::span<char> block, std::error_code& error) const {
  const auto wanted = static_cast<DWORD>(std::min(block.size(), most_bytes_at_once));
  DWORD count = 0;
  const bool failed = ReadFile(handle_of(handle_), block.data(), wanted, &count, nullptr) == FALSE;
  // That is how a pipe ends.
  error = failed && GetLastError() != ERROR_BROKEN_PIPE ? last_error() : std::error_code();
  return failed ? 0 : count;
}

std::error_code File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const auto wanted = static_cast<DWORD>(std::min(bytes.size(), most_bytes_at_once));
    DWORD count = 0;
    if (WriteFile(handle_of(handle_), bytes.data(), wanted, &count, nullptr) == FALSE)
      return last_error();
    bytes.remove_prefix(count);
  }
  return {};
}

std::error_code File::truncate(std::int64_t length_bytes) const {
  FILE_END_OF_FILE_INFO end{};
  end.EndOfFile.QuadPart = length_bytes;
  return error_unless(
      SetFileInformationByHandle(handle_of(handle_), FileEndOfFileInfo, &end, sizeof end));
}

std::error_code File::sync() const {
  return error_unless(FlushFileBuffers(handle_of(handle_)));
}

}  // namespace salvo::platform
