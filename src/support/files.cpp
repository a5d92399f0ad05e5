#include "support/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <utility>

#include "support/errors.hpp"

namespace salvo {
namespace fs = std::filesystem;
namespace {

fs::path folder_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

void make_folder_for(const fs::path& path) {
  std::error_code error;
  fs::create_directories(folder_of(path), error);
  if (error) throw IoError("make the folder for", path, error.value());
}

/// Devices and pipes are written to as they are; they hold nothing to lose or to replace.
bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

int open_for_writing(const fs::path& path, IfExists if_exists) {
  make_folder_for(path);
  const bool exclusive = if_exists == IfExists::refuse && !is_stream(path);
  const int descriptor =
      ::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | (exclusive ? O_EXCL : O_TRUNC), 0666);
  if (descriptor < 0) throw IoError("write", path, errno);
  return descriptor;
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t limit_bytes, std::string_view what) {
  const auto unreadable = [&] { return InputError(IoError("read", path, errno).what()); };
  const auto too_long = [&] {
    return InputError(fmt::format("{}: a {} may be at most {} MB, and this file is larger",
                                  path.string(), what, limit_bytes / megabyte));
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"),
                                                             std::fclose);
  if (!file) throw unreadable();

  std::string bytes;
  std::error_code no_size;
  if (const auto size = fs::file_size(path, no_size); !no_size) {
    if (size > limit_bytes) throw too_long();
    bytes.reserve(size);
  }
  std::array<char, 65536> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    if (bytes.size() + count > limit_bytes) throw too_long();
    bytes.append(block.data(), count);
  }
  if (std::ferror(file.get()) != 0) throw unreadable();
  return bytes;
}

bool is_plain_file(const fs::path& path) {
  std::error_code ignored;
  const bool system_link = fs::is_symlink(path, ignored) && (path.string().starts_with("/dev/") ||
                                                             path.string().starts_with("/proc/"));
  return !system_link && fs::is_regular_file(path, ignored);
}

void prepare_output(const fs::path& path, IfExists if_exists) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored) || !path.has_filename()) throw IoError("write", path, EISDIR);
  if (if_exists == IfExists::refuse && fs::exists(fs::symlink_status(path, ignored)) &&
      !is_stream(path)) {
    throw InputError(fmt::format(
        "{} already exists. Choose another name, or add --force to replace it.", path.string()));
  }
  make_folder_for(path);
  const fs::path needed = fs::exists(path, ignored) ? path : folder_of(path);
  if (::access(needed.c_str(), W_OK) != 0) throw IoError("write", path, errno);
}

void write_file_atomically(const fs::path& path, std::string_view bytes) {
  write_file_atomically(path, [bytes](const TextSink& sink) { sink(bytes); });
}

void write_file_atomically(const fs::path& path,
                           const std::function<void(const TextSink&)>& produce) {
  if (is_stream(path)) {
    OutputFile file(path, IfExists::replace);
    produce([&](std::string_view piece) { file.append(piece); });
    return;
  }
  std::error_code error;
  // Through a symbolic link, replace what it points to.
  const fs::path target = fs::is_symlink(path, error) ? fs::weakly_canonical(path) : path;
  const fs::path draft = folder_of(target) / fmt::format(".salvo-{}.tmp", ::gettid());
  try {
    OutputFile file(draft, IfExists::replace);
    produce([&](std::string_view piece) { file.append(piece); });
    file.sync();
    if (const auto old = fs::status(target, error); fs::exists(old))
      fs::permissions(draft, old.permissions(), error);
    if (std::rename(draft.c_str(), target.c_str()) != 0) throw IoError("write", path, errno);
  } catch (const IoError& failure) {
    fs::remove(draft, error);
    throw IoError("write", path, failure.error_number());
  }
}

OutputFile::OutputFile(fs::path path, IfExists if_exists)
    : path_(std::move(path)), descriptor_(open_for_writing(path_, if_exists)) {}

OutputFile::OutputFile(fs::path path, IfExists if_exists, std::string_view beginning)
    : path_(std::move(path)) {
  if (if_exists == IfExists::replace && is_plain_file(path_)) {
    write_file_atomically(path_, beginning);
    descriptor_ = ::open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    if (descriptor_ < 0) throw IoError("write", path_, errno);
    length_ = std::ssize(beginning);
    return;
  }
  OutputFile fresh(path_, if_exists);
  fresh.append(beginning);
  descriptor_ = std::exchange(fresh.descriptor_, -1);
  length_ = fresh.length_;
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void OutputFile::append(std::string_view bytes) {
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t written = ::write(descriptor_, rest.data(), rest.size());
    if (written >= 0) {
      rest.remove_prefix(static_cast<std::size_t>(written));
    } else if (const int error_number = errno; error_number != EINTR) {
      [[maybe_unused]] const int best_effort = ::ftruncate(descriptor_, length_);
      throw IoError("write", path_, error_number);
    }
  }
  length_ += static_cast<std::int64_t>(bytes.size());
}

void OutputFile::sync() {
  if (::fsync(descriptor_) != 0) throw IoError("write", path_, errno);
}

FolderLock::FolderLock(const fs::path& file) {
  if (file.empty()) return;
  std::error_code ignored;
  fs::create_directories(folder_of(file), ignored);
  descriptor_ = ::open(folder_of(file).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor_ >= 0) ::flock(descriptor_, LOCK_EX);
}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

}  // namespace salvo
