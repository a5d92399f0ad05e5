#include "support/files.hpp"

#include <fmt/core.h>

#include <array>
#include <random>
#include <utility>
#include <vector>

#include "platform/paths.hpp"
#include "support/errors.hpp"
#include "support/locations.hpp"

namespace salvo {
namespace fs = std::filesystem;
namespace {

bool is_in_user_folders(const fs::path& path) {
  return path.native().starts_with((user_config_folder() / "").native()) ||
         path.native().starts_with((user_data_folder() / "").native());
}

void check_written(const fs::path& path, std::error_code error) {
  if (error) throw IoError("write", path, error);
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t limit_bytes, std::string_view what,
                      const std::function<void()>& after_block) {
  std::error_code error;
  const auto unreadable = [&] { return InputError(IoError("read", path, error).what()); };
  const auto too_long = [&] {
    return InputError(fmt::format("{}: a {} may be at most {} MB, and this file is larger",
                                  path.string(), what, limit_bytes / megabyte));
  };
  const auto file = platform::File::open_to_read(path, error);
  if (error) throw unreadable();

  std::string bytes;
  std::error_code no_size;
  if (const auto size = fs::file_size(path, no_size); !no_size) {
    if (size > limit_bytes) throw too_long();
    bytes.reserve(size);
  }
  std::array<char, 65536> block{};
  while (const std::size_t count = file.read(block, error)) {
    if (bytes.size() + count > limit_bytes) throw too_long();
    bytes.append(block.data(), count);
    if (after_block) after_block();
  }
  if (error) throw unreadable();
  return bytes;
}

void make_folder_for(const fs::path& path) {
  const auto access =
      is_in_user_folders(path) ? platform::Access::owner_only : platform::Access::usual;
  // From the inside out, since the first parts of a network path are not folders.
  std::vector<fs::path> missing;
  std::error_code ignored;
  for (fs::path folder = path.parent_path();
       folder.has_relative_path() && !fs::exists(folder, ignored); folder = folder.parent_path())
    missing.insert(missing.begin(), folder);
  for (const fs::path& folder : missing) check_written(path, platform::make_folder(folder, access));
}

void check_writable(const fs::path& path) {
  check_written(path, platform::check_write_access(path));
}

void write_file_atomically(const fs::path& path, std::string_view bytes) {
  OutputFile::write(
      path, [bytes](const TextSink& sink) { sink(bytes); },
      [](const fs::path& target) { return target; });
}

OutputFile OutputFile::write(const fs::path& path, const TextSource& produce,
                             const ChooseName& choose_name) {
  std::error_code error;
  if (platform::is_stream(path)) {
    OutputFile file(path, platform::File::open_stream(path, error), true);
    check_written(path, error);
    produce([&](std::string_view piece) { file.append(piece); });
    return file;
  }
  const fs::path target = platform::link_target(path);
  make_folder_for(target);
  const fs::path draft =
      platform::folder_of(target) / fmt::format(".salvo-{:08x}.tmp", std::random_device()());
  OutputFile file(path, platform::File::create_new(draft, error), false);
  check_written(path, error);
  std::error_code ignored;
  try {
    produce([&](std::string_view piece) { file.append(piece); });
    file.sync();
    const fs::path name = choose_name(target);
    if (const auto old = fs::status(name, ignored); fs::exists(old))
      fs::permissions(draft, old.permissions(), ignored);
    check_written(path, platform::replace_file(draft, name));
    if (name != target) file.path_ = name;
  } catch (...) {
    // Windows does not delete a file that is read-only.
    fs::permissions(draft, fs::perms::owner_write, fs::perm_options::add, ignored);
    fs::remove(draft, ignored);
    throw;
  }
  return file;
}

OutputFile::OutputFile(fs::path path, platform::File file, bool stream)
    : path_(std::move(path)), file_(std::move(file)), stream_(stream) {}

void OutputFile::append(std::string_view bytes) {
  if (const std::error_code error = file_.write(bytes)) {
    // The write's own error is the one to report.
    if (!stream_) static_cast<void>(file_.truncate(length_));
    throw IoError("write", path_, error);
  }
  length_ += static_cast<std::int64_t>(bytes.size());
}

void OutputFile::sync() const {
  if (!stream_) check_written(path_, file_.sync());
}

FolderLock::FolderLock(const fs::path& file) {
  if (file.empty()) return;
  try {
    make_folder_for(file);
  } catch (const IoError&) {
    return;
  }
  std::error_code ignored;
  lock_ = platform::File::lock_folder(platform::folder_of(file), ignored);
}

}  // namespace salvo
