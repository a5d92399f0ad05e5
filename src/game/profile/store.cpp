#include "game/profile/store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "platform/page.hpp"
#include "platform/paths.hpp"
#include "support/errors.hpp"
#include "support/locations.hpp"
#include "support/output.hpp"
#include "support/text.hpp"
#include "timing/recording_file.hpp"

namespace salvo {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view forbidden_in_names = R"(/\:*?"<>|)";
/// Of the 255 bytes that a name may have, this leaves room for a number and an extension.
constexpr std::size_t longest_file_name_bytes = 200;
constexpr std::chrono::days time_in_trash{30};

bool is_free(const fs::path& path) {
  std::error_code ignored;
  return !fs::exists(fs::symlink_status(path, ignored)) && !platform::is_stream(path);
}

bool holds(const fs::path& path, std::string_view bytes) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && fs::file_size(path, ignored) == bytes.size() &&
         read_file(path, bytes.size(), "file") == bytes;
}

/// Precondition: `to` is free.
void move_with_description(const fs::path& from, const fs::path& to) {
  make_folder_for(to);
  const auto move = [](const fs::path& old_path, const fs::path& new_path) {
    std::error_code error = platform::replace_file(old_path, new_path);
    // A folder of the player's may be a link to another disk.
    if (error == std::errc::cross_device_link && fs::copy_file(old_path, new_path, error))
      fs::remove(old_path, error);
    if (error) throw IoError("move", old_path, error);
  };
  move(from, to);
  if (!is_free(metadata_path(from))) move(metadata_path(from), metadata_path(to));
}

void drop_old_trash(const fs::path& trash) {
  std::error_code error;
  std::vector<fs::path> old;
  for (const auto& deletion : fs::directory_iterator(trash, error)) {
    const auto deleted_at = deletion.last_write_time(error);
    if (!error && fs::file_time_type::clock::now() - deleted_at > time_in_trash)
      old.push_back(deletion.path());
  }
  for (const fs::path& deletion : old) fs::remove_all(deletion, error);
}

}  // namespace

void Store::when_durable(std::vector<fs::path> files, std::function<void()> then) {
  waits_.push_back({std::move(files), std::move(then)});
  update();
}

void Store::update() {
  for (Wait& wait : std::exchange(waits_, {})) {
    while (!wait.files.empty() &&
           (platform::page == nullptr || platform::page->is_stored(wait.files.back())))
      wait.files.pop_back();
    if (wait.files.empty()) {
      wait.then();
    } else if (!is_free(wait.files.back())) {
      waits_.push_back(std::move(wait));
    }
  }
}

bool can_be_kept(const fs::path& path) {
  return platform::page == nullptr ||
         kind_kept_at(path.lexically_normal().lexically_relative(user_data_folder()));
}

fs::path place_among_scenes(const fs::path& path) {
  std::string name = path.filename().string();
  // Editors and messengers add .txt to what they take for text.
  for (const std::string_view ending : {".txt", ".toml"}) {
    if (lower_case(name).ends_with(ending)) name.resize(name.size() - ending.size());
  }
  return user_data_folder() / "scenes" / (portable_file_name(name) + ".toml");
}

std::string shown_path(const fs::path& path) {
  return platform::page != nullptr ? path.filename().string() + " in this browser" : path.string();
}

std::string portable_file_name(std::string_view name) {
  std::string portable(name.empty() ? "-" : name);
  const auto is_forbidden = [](char letter) {
    return static_cast<unsigned char>(letter) < ' ' ||
           forbidden_in_names.find(letter) != std::string_view::npos;
  };
  std::replace_if(portable.begin(), portable.end(), is_forbidden, '-');
  if (portable.front() == '.') portable.front() = '-';
  return portable;
}

AddedFile add_file(const fs::path& path, std::string_view bytes) {
  for (int copy = 1;; ++copy) {
    const fs::path name = numbered_path(path, copy);
    if (is_free(name)) return {Output(name, {"file"}).write(bytes).path(), true};
    if (holds(name, bytes)) return {name, false};
  }
}

fs::path rename_file(const UserFile& file, std::string_view name) {
  const std::string extension =
      file.kind == UserFileKind::scene ? ".toml" : lower_case(file.path.extension().string());
  name = trimmed(name);
  if (lower_case(name).ends_with(extension)) name.remove_suffix(extension.size());
  if (name.empty() || name.size() > longest_file_name_bytes)
    throw InputError(name.empty() ? "A file needs a name." : "That name is too long.");
  if (portable_file_name(name) != name) {
    throw InputError(fmt::format("A name cannot begin with a full stop, or have any of {}",
                                 fmt::join(forbidden_in_names, " ")));
  }

  fs::path renamed = file.path.parent_path() / (std::string(name) + extension);
  if (renamed == file.path) return renamed;
  // Where letter case does not count, the file itself may be what has the name.
  if (std::error_code ignored; !is_free(renamed) && !fs::equivalent(renamed, file.path, ignored))
    throw InputError(fmt::format("There is a file named \"{}\" already.", name));
  move_with_description(file.path, renamed);
  return renamed;
}

fs::path delete_file(const UserFile& file) {
  const fs::path trash = user_data_folder() / trash_folder_name;
  drop_old_trash(trash);
  // Each deletion is a folder, in which the file has the place that it had in the data folder.
  fs::path deleted = unused_path((trash / file_timestamp()).string(), "") /
                     file.path.lexically_relative(user_data_folder());
  move_with_description(file.path, deleted);
  return deleted;
}

fs::path restore_file(const UserFile& file) {
  const fs::path in_trash = file.path.lexically_relative(user_data_folder() / trash_folder_name);
  const fs::path place = user_data_folder() / in_trash.lexically_relative(*in_trash.begin());
  int copy = 1;
  while (!is_free(numbered_path(place, copy))) ++copy;
  move_with_description(file.path, numbered_path(place, copy));
  return numbered_path(place, copy);
}

}  // namespace salvo
