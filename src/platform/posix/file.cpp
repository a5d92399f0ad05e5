#include "platform/file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "platform/posix/posix.hpp"

namespace salvo::platform {
namespace fs = std::filesystem;
namespace {

int open_descriptor(const fs::path& path, int flags, mode_t mode, std::error_code& error) {
  const int descriptor = ::open(path.c_str(), flags | O_CLOEXEC, mode);
  error = error_of(descriptor);
  return descriptor;
}

int descriptor_of(std::intptr_t handle) {
  return static_cast<int>(handle);
}

template <class Call>
ssize_t despite_signals(const Call& call) {
  ssize_t result = call();
  while (result < 0 && errno == EINTR) result = call();
  return result;
}

}  // namespace

File::~File() {
  if (is_open()) close_and_unlock(descriptor_of(handle_));
}

File File::open_to_read(const fs::path& path, std::error_code& error) {
  return File(open_descriptor(path, O_RDONLY, 0, error));
}

File File::create_new(const fs::path& path, std::error_code& error) {
  return File(open_descriptor(path, O_WRONLY | O_CREAT | O_EXCL, 0666, error));
}

File File::open_stream(const fs::path& path, std::error_code& error) {
  const auto own = own_descriptor(path);
  if (!own) return File(open_descriptor(path, O_WRONLY | O_APPEND, 0, error));
  const int copy = ::fcntl(*own, F_DUPFD_CLOEXEC, 0);
  error = error_of(copy);
  return File(copy);
}

File File::try_lock(const fs::path& path, std::error_code& error) {
  File file(open_descriptor(path, O_RDWR | O_CREAT, 0600, error));
  if (!error) error = try_to_lock(descriptor_of(file.handle_), path);
  return error ? File() : std::move(file);
}

File File::lock_folder(const fs::path& folder, std::error_code& error) {
  File file(open_descriptor(folder, O_RDONLY | O_DIRECTORY, 0, error));
  if (!error) error = wait_to_lock(descriptor_of(file.handle_));
  return error ? File() : std::move(file);
}

std::size_t File::read(std::span<char> block, std::error_code& error) const {
  const ssize_t count =
      despite_signals([&] { return ::read(descriptor_of(handle_), block.data(), block.size()); });
  error = error_of(count);
  return error ? 0 : static_cast<std::size_t>(count);
}

std::error_code File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = despite_signals(
        [&] { return ::write(descriptor_of(handle_), bytes.data(), bytes.size()); });
    if (count < 0) return error_of(count);
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return {};
}

std::error_code File::truncate(std::int64_t length_bytes) const {
  return error_of(::ftruncate(descriptor_of(handle_), length_bytes));
}

std::error_code File::sync() const {
  return error_of(::fsync(descriptor_of(handle_)));
}

}  // namespace salvo::platform
