#pragma once

#include <cerrno>
#include <filesystem>
#include <optional>
#include <system_error>

namespace salvo::platform {

/// The error of a system call that has just given `result`, which is negative for a failure.
inline std::error_code error_of(long result) {
  return result < 0 ? std::error_code(errno, std::generic_category()) : std::error_code();
}

/// The descriptor by which this process has `path` open already. Writing through that keeps the
/// shell's `>>`, and a place in the file that the summary then follows.
std::optional<int> own_descriptor(const std::filesystem::path& path);

// Each system has locks of its own. They are as File describes them.
std::error_code try_to_lock(int descriptor, const std::filesystem::path& path);
std::error_code wait_to_lock(int descriptor);
void close_and_unlock(int descriptor);

}  // namespace salvo::platform
